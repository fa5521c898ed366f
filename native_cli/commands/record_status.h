#pragma once

#include "sampler/session.h"

namespace truestack {

// The live line on standard error, where that is a terminal.
class StatusLine {
 public:
  // A launched program writes to the same terminal, so the line then gets the bottom row to itself.
  explicit StatusLine(bool shares_terminal);
  StatusLine(const StatusLine&) = delete;
  ~StatusLine();

  void show(const Progress& progress);

 private:
  bool enabled_;
  bool shares_terminal_;
  int rows_ = 0;  // of the terminal, once the line has been shown
};

}  // namespace truestack
