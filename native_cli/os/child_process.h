#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/signals.h"

namespace truestack {

// The command that we launch. It shares our streams and process group, as if a shell had started it.
class ChildProcess {
 public:
  // Throws if the command cannot be run.
  ChildProcess(const std::vector<std::string>& command, SignalCatcher& signals);

  pid_t pid() const { return pid_; }
  bool has_ended();
  // Passes on a signal that we caught, unless the child got it too.
  void relay(int signal);
  // Relays signals until it ends. Returns its status, or 128 plus the signal that ended it, as shells do.
  int wait();

 private:
  SignalCatcher& signals_;
  pid_t pid_;
  GroupWitness witness_;
  std::optional<int> status_;
};

}  // namespace truestack
