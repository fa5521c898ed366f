#pragma once

#include <vector>

#include "analysis/graph/flow.h"

namespace truestack::graph {

// One cell of a table: time that entered a function by one arc and left it by `arc`.
struct Route {
  Index arc = kNoIndex;
  double time = 0;
};

struct Routes {
  std::vector<std::vector<Route>> from;  // by row
  // By arc: the least time worth a path of its own. It keeps the tree near a set size, and keeps an arc from
  // being spread over more paths than it had calls.
  std::vector<double> grain;
};

// Fills in every table with whole nanoseconds that add up to its rows and columns.
Routes estimate_routes(const ArcGraph& graph, const Proof& proof, const Flow& flow);

}  // namespace truestack::graph
