#pragma once

#include <span>
#include <string>
#include <vector>

#include "cpython/stack_walker.h"
#include "formats/profrec_encoder.h"
#include "os/file.h"

namespace truestack {

// Runs a Python command under the interpreter's own cProfile, through a small launcher.
class CallCounter {
 public:
  // Throws unless the command is `python [OPTIONS] (SCRIPT | -m MODULE | -c CODE) [ARGUMENTS]`.
  explicit CallCounter(const std::vector<std::string>& command);

  const std::vector<std::string>& command() const { return command_; }
  const std::string& description() const { return description_; }
  // Once the program has ended: adds its counts, and a note of what was counted. False if it left none.
  bool add_counts_to(ProfrecEncoder& encoder) const;

 private:
  File counts_;
  std::vector<std::string> command_;
  std::string description_;
};

// True of its forks too.
bool runs_under_call_counter(pid_t pid);
// The program's own frames, innermost first: none while the launcher itself is at work.
std::span<const PythonFrame> without_launcher_frames(std::span<const PythonFrame> frames);

}  // namespace truestack
