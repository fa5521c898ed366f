#include "model/symbols.h"

#include <algorithm>

namespace truestack {

Symbols::Symbols() {
  for (const char* name : {"[smaller calls]", "[estimated calls]", "[hidden]"}) {
    const FunctionId id = add_function(add_string(name), {}, 0);
    functions_[id.index].kind = FunctionKind::kRemainder;
  }
}

FunctionId Symbols::add_function(StringId name, StringId file, int32_t first_line, bool on_gpu) {
  const uint32_t hash = hash_word(pair_key(name.index, file.index) * 31 + static_cast<uint32_t>(first_line));
  const FunctionId id(function_index_.find_or_add(hash, functions_.size(), [&](uint32_t row) {
    const Function& other = functions_[row];
    return other.name == name && other.file == file && other.first_line == first_line;
  }));
  if (id.index == functions_.size()) {
    const bool is_wait = !file && strings_[name].starts_with("[waiting: ");
    const FunctionKind kind = is_wait  ? FunctionKind::kWait
                              : on_gpu ? FunctionKind::kGpu
                                       : FunctionKind::kCode;
    functions_.push_back({name, file, first_line, kind, add_frame(id, 0)});
  }
  return id;
}

FrameId Symbols::add_frame(FunctionId function, int32_t line) {
  line = std::max(line, 0);
  const FrameId id(frame_index_.intern(pair_key(function.index, line)));
  if (id.index == frames_.size()) frames_.push_back({function, line});
  return id;
}

FunctionId Symbols::import_function(const Symbols& from, FunctionId function) {
  const Function& original = from[function];
  const StringId name = add_string(from[original.name]);
  const StringId file = original.file ? add_string(from[original.file]) : StringId();
  return add_function(name, file, original.first_line, original.kind == FunctionKind::kGpu);
}

std::vector<FrameId> Symbols::import_all(const Symbols& from) {
  std::vector<FrameId> imported;
  imported.reserve(from.frame_count());
  for (const Frame& frame : from.frames_) {
    // A function's plain frame comes before its other frames.
    const FunctionId function = frame.line == 0
                                    ? import_function(from, frame.function)
                                    : (*this)[imported[from[frame.function].plain_frame.index]].function;
    imported.push_back(add_frame(function, frame.line));
  }
  return imported;
}

size_t Symbols::bytes() const {
  return strings_.bytes() + functions_.capacity() * sizeof(Function) + frames_.capacity() * sizeof(Frame) +
         function_index_.bytes() + frame_index_.bytes();
}

}  // namespace truestack
