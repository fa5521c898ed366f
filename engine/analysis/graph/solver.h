#pragma once

#include <cstdint>
#include <vector>

#include "base/ids.h"
#include "model/call_graph.h"

namespace truestack {

// Why a node of a tree rebuilt from a call graph is an estimate.
enum class Doubt : uint8_t {
  kNone,          // exact: this path ran, with this total, self time and (if known) call count
  kSharedCaller,  // `culprit` has several callers, and the file does not say which one led here
  kRecursion,     // `culprit` is recursive, and the file does not say how its levels share the time
  kNoEdgeTimes,   // the file has no time for the calls that `culprit` got from each caller
  kInconsistent,  // the file's figures around `culprit` do not add up
  kTooSmall,      // a remainder, or something listed under one
};

struct SolvedNode {
  static constexpr uint32_t kNoParent = UINT32_MAX;
  uint32_t parent = kNoParent;  // an earlier node
  FunctionId function;          // none: a remainder, for calls too small to expand
  double self = 0;              // a node's total is its self time plus its children's totals
  double lower = 0;             // bounds on the true total of this path
  double upper = 0;
  int64_t calls = kUnknownCount;  // only where proven
  Doubt doubt = Doubt::kNone;
  FunctionId culprit;
};

// Rebuilds a call tree from a call graph: what the graph proves, and an estimate of the rest. Siblings have
// different functions, and each function's self time over all nodes equals its self time in the graph.
std::vector<SolvedNode> solve_call_graph(const CallGraph& graph);

}  // namespace truestack
