#pragma once

#include <csignal>
#include <utility>
#include <vector>

#include "os/file.h"

namespace truestack {

// Catches the signals that would end a recording, for as long as it lives. There is one at a time.
class SignalCatcher {
 public:
  SignalCatcher();
  SignalCatcher(const SignalCatcher&) = delete;
  ~SignalCatcher() { restore(); }

  // One signal that has arrived since the last call, or 0.
  int take();
  // Sleeps until take() has something to give.
  void wait();
  // Puts back what each signal did before, as a child must before exec.
  void restore() const;

  static bool asks_to_stop(int signal);

 private:
  std::vector<std::pair<int, struct sigaction>> previous_;
};

// Tells a signal that was sent to our whole process group, as Ctrl-C is, from one sent to us alone. The
// kernel does not say which it was, so a small process stands in the group and is asked if it got one too.
class GroupWitness {
 public:
  GroupWitness();
  GroupWitness(const GroupWitness&) = delete;
  ~GroupWitness();

  bool also_received(int signal) const;

 private:
  File socket_;
  pid_t pid_ = -1;
};

}  // namespace truestack
