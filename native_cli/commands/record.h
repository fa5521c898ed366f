#pragma once

#include <string>
#include <vector>

namespace truestack {

struct RecordOptions {
  std::string output;   // empty for a new name in the present folder
  double rate = 1000;   // in Hz
  double duration = 0;  // in seconds; 0 for no limit
  int pid = 0;          // to attach to, when there is no command
  bool count_calls = false;
  bool no_source = false;
  bool lines = false;
  bool threads = false;
  std::vector<std::string> command;
};

// Returns the exit status: the command's own, if there is one.
int run_record(const RecordOptions& options);

}  // namespace truestack
