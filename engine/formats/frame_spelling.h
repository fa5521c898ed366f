#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace truestack {

struct SpelledFrame {
  std::string_view name;
  std::string_view file;
  int32_t line = 0;
};

// "name (file:line)" or "name (file)", as py-spy, VizTracer and we write it.
std::optional<SpelledFrame> split_name_then_file(std::string_view text);
// "file:name:line", as Austin and Python's own sampler write it.
std::optional<SpelledFrame> split_file_then_name(std::string_view text);
// "file(line): name", as PyTorch writes it.
std::optional<SpelledFrame> split_pytorch_frame(std::string_view text);

struct SpelledThread {
  int64_t id = 0;
  std::string_view name;
};

// py-spy's "thread (TID): name" or "thread (TID)". Where it has no number, the id is -1.
std::optional<SpelledThread> split_py_spy_thread(std::string_view text);

}  // namespace truestack
