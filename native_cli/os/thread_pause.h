#pragma once

#include <sys/types.h>

namespace truestack {

// Holds one thread still with ptrace for as long as it lives. If we are killed meanwhile, the kernel lets
// the thread go; SIGSTOP would leave it stopped.
class ThreadPause {
 public:
  // `is_own_child` keeps us from swallowing the exit status of the process that we launched.
  ThreadPause(pid_t tid, bool is_own_child);
  ThreadPause(const ThreadPause&) = delete;
  ~ThreadPause();

  // False if the thread has ended, or a debugger has it.
  explicit operator bool() const { return held_; }

 private:
  bool wait_for_stop();

  pid_t tid_;
  bool is_own_child_;
  bool held_ = false;
  long signal_to_deliver_ = 0;
};

}  // namespace truestack
