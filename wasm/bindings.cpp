// The engine as JavaScript sees it: `WasmEngine` in web/src/engine/protocol.ts.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "api/document.h"

namespace truestack {
namespace {

using emscripten::typed_memory_view;
using emscripten::val;

val view_of_bytes(std::string_view bytes) {
  return val(typed_memory_view(bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data())));
}

class Engine {
 public:
  val input_buffer(size_t length) {
    if (input_.size() < length) input_.resize(length);
    return view_of_bytes(input_);
  }

  std::string push(size_t length, double file_bytes) {
    return document_.push_text(std::string_view(input_).substr(0, length), static_cast<uint64_t>(file_bytes));
  }

  std::string request(const std::string& json, val sink) {
    if (sink.isNull() || sink.isUndefined()) return document_.call_text(json);
    return document_.call_text(json, [&](std::string_view bytes) { sink(view_of_bytes(bytes)); });
  }

  val columns() const {
    val views = val::object();
    for (const auto& [name, column] : document_.columns()) {
      views.set(
          name,
          std::visit([](const auto& values) { return val(typed_memory_view(values.size(), values.data())); },
                     column));
    }
    return views;
  }

 private:
  Document document_;
  std::string input_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(truestack) {
  emscripten::class_<Engine>("Engine")
      .constructor<>()
      .function("inputBuffer", &Engine::input_buffer)
      .function("push", &Engine::push)
      .function("request", &Engine::request)
      .function("columns", &Engine::columns);
}

}  // namespace truestack
