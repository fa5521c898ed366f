#pragma once

#include <optional>
#include <string>

#include "cpython/runtime.h"

namespace truestack {

// Finds the names that the threading module has for the threads of one process.
class ThreadNames {
 public:
  // Nothing for a thread that the module does not know, or not yet.
  std::optional<std::string> find(Snapshot& memory, const Layout& layout, const ThreadState& thread);

 private:
  Address interpreter_ = 0;
  Address active_threads_ = 0;  // threading._active
  int64_t modules_searched_ = -1;
};

}  // namespace truestack
