#pragma once

#include "analysis/graph/arc_graph.h"

namespace truestack::graph {

// What the figures reveal about the clock that took them.
struct Clock {
  double tick = 1;  // two unrelated times near each other are equal about once in (distance / tick)
  // Every call lasts several ticks. Otherwise calls can hide in no time at all, and equal sums prove nothing.
  bool fine = false;
};

Clock infer_clock(const ArcGraph& graph);

}  // namespace truestack::graph
