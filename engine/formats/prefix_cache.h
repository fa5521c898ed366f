#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "model/profile_builder.h"

namespace truestack {

// Consecutive stacks share long prefixes. This remembers the text of the last stack, and the reader's state
// after each of its frames, so that only the part that differs has to be parsed.
template <typename State>
class PrefixCache {
 public:
  struct Step {
    uint32_t end;  // just past the frame's separator
    State state;
  };

  // Starts a new stack, whose text must be followed by padding. Returns the last step that it shares.
  Step resume(std::string_view text) {
    const size_t shared =
        common_prefix(text.data(), previous_.data(), std::min(text.size(), previous_.size()));
    while (count_ > 0 && steps_[count_ - 1].end > shared) --count_;
    previous_ = text;
    return count_ == 0 ? Step{0, State{}} : steps_[count_ - 1];
  }

  void add_step(size_t end, State state) {
    if (count_ == steps_.size()) [[unlikely]] {
      if (count_ > limits::kStackDepth) refuse_deep_stack();
      steps_.resize(std::min(2 * count_ + 64, limits::kStackDepth + 1));
    }
    steps_[count_++] = {static_cast<uint32_t>(end), state};
  }

  // Must be called before the window that the last text was in goes away.
  void forget() {
    previous_ = {};
    count_ = 0;
  }

 private:
  std::string_view previous_;
  std::vector<Step> steps_;
  size_t count_ = 0;
};

}  // namespace truestack
