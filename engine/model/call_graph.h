#pragma once

#include <cstdint>
#include <vector>

#include "base/ids.h"

namespace truestack {

constexpr int64_t kUnknownCount = -1;
constexpr double kUnknownTime = -1;

// What pstats keeps about a function, or about the calls from one function to another. Times are in
// nanoseconds. `total` and `primitive_calls` count only the activations that are not inside another
// activation of the same function (or edge).
struct CallTally {
  int64_t calls = 0;
  int64_t primitive_calls = 0;
  double self = 0;
  double total = 0;
  bool operator==(const CallTally&) const = default;
};

// Functions and caller-callee pairs, with no stacks. No function or pair is listed twice, and both ends
// of every edge are among the entries.
struct CallGraph {
  struct Entry {
    FunctionId function;
    CallTally tally;
    bool operator==(const Entry&) const = default;
  };
  struct Edge {
    FunctionId caller;
    FunctionId callee;
    // Some writers keep only a count per edge: its times are then kUnknownTime.
    CallTally tally;
    // From a sampler that keeps only that: how many samples held this edge. It is no call count.
    int64_t samples = kUnknownCount;
    bool operator==(const Edge&) const = default;
  };

  std::vector<Entry> entries;
  std::vector<Edge> edges;

  bool empty() const { return entries.empty(); }
  bool operator==(const CallGraph&) const = default;
};

}  // namespace truestack
