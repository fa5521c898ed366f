#pragma once

#include <vector>

#include "cpython/code_cache.h"

namespace truestack {

struct PythonFrame {
  const Code* code;
  int32_t line;  // 0 if unknown
};

// Valid until the walker's next walk.
struct PythonStack {
  std::vector<PythonFrame> frames;  // innermost first
  Address innermost_frame = 0;
  Address outermost_frame = 0;
  bool truncated = false;  // the outermost frames are missing
};

// Follows the frames of one process's threads.
class StackWalker {
 public:
  static constexpr size_t kMaxDepth = 8192;

  // False if the frames do not form a whole stack, as when the thread was caught linking one in.
  bool walk(Snapshot& memory, const Layout& layout, Address thread_state, PythonStack& stack);
  // Quicker and not exact, for just after walk(): it trusts the code objects that walk() checked, and that
  // the outermost frame which it found is still the outermost.
  bool walk_again(Snapshot& memory, const Layout& layout, Address thread_state, Address outermost_frame,
                  PythonStack& stack);

 private:
  CodeCache codes_;
};

// 0 if the thread runs no Python code.
Address current_frame(Snapshot& memory, const Layout& layout, Address thread_state);

}  // namespace truestack
