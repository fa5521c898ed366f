#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/byte_sink.h"
#include "base/error.h"

namespace truestack {

using Json = nlohmann::ordered_json;
using TypedColumn =
    std::variant<std::vector<double>, std::vector<float>, std::vector<uint32_t>, std::vector<uint8_t>>;
using TypedColumns = std::map<std::string, TypedColumn>;

// The engine's one entrance: bytes and requests in, replies out. It opens no files and starts no threads.
// web/src/engine/protocol.ts lists the requests and their replies.
class Document {
 public:
  Document();
  ~Document();
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  // Throws an Error. Only an export writes to the sink.
  Json call(const Json& request, const ByteSink& sink = {});
  // The next bytes of the open file, with any gzip already unpacked; see FileLoader. Throws an Error.
  void push(std::string_view bytes, uint64_t stored_bytes = UINT64_MAX);

  // The same in JSON text, for a host that cannot catch exceptions: a failure is {"error": "..."}.
  std::string call_text(std::string_view request, const ByteSink& sink = {});
  std::string push_text(std::string_view bytes, uint64_t stored_bytes);

  // The last reply's bulk data, which is too slow to send as JSON.
  const TypedColumns& columns() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace truestack
