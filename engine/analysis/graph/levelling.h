#pragma once

#include <vector>

#include "analysis/graph/components.h"

namespace truestack::graph {

// A stiffer pipe is changed only where the others do not reach.
enum class Stiffness : uint8_t { kGuessed, kMeasured, kProven };

struct Pipe {
  Index arc = kNoIndex;
  Index from = 0;
  Index to = 0;
  double time = 0;
  Stiffness stiffness = Stiffness::kGuessed;
};

// Changes the time in a few pipes so that every point's excess (what enters it less what leaves) becomes
// zero, except at the last point, which takes up the difference. Returns false if that needs a negative time.
bool level_pipes(std::vector<Pipe>& pipes, std::vector<double> excess);

}  // namespace truestack::graph
