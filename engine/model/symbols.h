#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/string_pool.h"

namespace truestack {

enum class FunctionKind : uint8_t {
  kCode,
  kWait,       // the leaf "[waiting: REASON]"
  kGpu,        // a kernel, copy or memset
  kRemainder,  // stands for calls that a tree leaves out
};

// Lines count from 1. Anything below that is unknown.
struct Function {
  StringId name;
  StringId file;
  int32_t first_line = 0;
  FunctionKind kind = FunctionKind::kCode;
  FrameId plain_frame;  // this function, at an unknown line
};

struct Frame {
  FunctionId function;
  int32_t line = 0;
};

// The functions and frames of a profile, each stored once. All text in it is valid UTF-8.
class Symbols {
 public:
  // These three are in every table, so that trees can use them without changing it.
  static constexpr FunctionId kSmallerCalls{0};
  static constexpr FunctionId kEstimatedCalls{1};
  static constexpr FunctionId kHiddenCalls{2};

  Symbols();

  StringId add_string(std::string_view text) { return strings_.intern(text); }
  FunctionId add_function(StringId name, StringId file, int32_t first_line, bool on_gpu = false);
  FrameId add_frame(FunctionId function, int32_t line);
  FunctionId import_function(const Symbols& from, FunctionId function);
  // Adds all of another table, and returns the new id of each of its frames. An empty table keeps the ids.
  std::vector<FrameId> import_all(const Symbols& from);

  const Function& operator[](FunctionId id) const { return functions_[id.index]; }
  const Frame& operator[](FrameId id) const { return frames_[id.index]; }
  std::string_view operator[](StringId id) const { return strings_[id]; }
  std::string_view name(FunctionId id) const { return strings_[(*this)[id].name]; }
  std::string_view file(FunctionId id) const { return strings_[(*this)[id].file]; }
  StringId find_string(std::string_view text) const { return strings_.find(text); }

  size_t function_count() const { return functions_.size(); }
  size_t frame_count() const { return frames_.size(); }
  bool has_lines() const { return frames_.size() > functions_.size(); }
  size_t bytes() const;

 private:
  StringPool strings_;
  std::vector<Function> functions_;
  std::vector<Frame> frames_;
  HashIndex function_index_;
  KeyIndex frame_index_;
};

}  // namespace truestack
