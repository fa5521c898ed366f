#pragma once

#include <sched.h>

namespace truestack {

// Moves the calling thread between the cores that it was allowed at the start. While it runs on a core, no
// thread of the target does. A child process would inherit these settings, so launch it first.
class Cores {
 public:
  // Also asks the scheduler to wake this thread on time and ahead of others, which needs no privilege.
  Cores();
  Cores(const Cores&) = delete;
  ~Cores();

  static int current() { return sched_getcpu(); }
  // Goes to that core and stays there. False if it is not allowed.
  bool stay_on(int core);
  // Goes to any other core, if there is one.
  void avoid(int core);

 private:
  cpu_set_t allowed_{};
  int pinned_to_ = -1;
};

}  // namespace truestack
