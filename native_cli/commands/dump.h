#pragma once

namespace truestack {

struct DumpOptions {
  int pid = 0;
  bool json = false;
};

// Prints the stack and state of every Python thread of a process, once. Returns the exit status.
int run_dump(const DumpOptions& options);

}  // namespace truestack
