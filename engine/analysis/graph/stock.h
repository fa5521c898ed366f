#pragma once

#include <vector>

#include "analysis/graph/routes.h"

namespace truestack::graph {

// The time left on one route.
struct Outlet {
  Index arc = kNoIndex;
  double left = 0;
  double grain = 0;
  bool circles = false;    // it can lead back to the function that it leaves
  bool once_only = false;  // it circles, yet the file says that it never ran inside itself
  double sum_before = 0;   // of the first stock of the outlets before it
  Index next_open = 0;     // its own position while it has time left, then a later one
  Index child = kNoIndex;  // the last node made from it
};

// The time that is still to be placed in the nodes of one arc, and under them.
struct Stock {
  Stock(const ArcGraph& graph, const Flow& flow, const Routes& routes, Index row);

  Index end() const { return static_cast<Index>(outlets.size()); }
  // The first outlet from this position on that has time left, or end().
  Index first_open(Index from);
  // An open outlet, from `first` on if there is one; over many picks, each in proportion to its stock.
  Index pick(Index first);
  void take(Index position, double time);

  double self;
  double first_self;
  double onward = 0;
  double first_onward = 0;
  double return_rate = 0;       // the part of the time sent round a cycle that comes back to this arc
  std::vector<Outlet> outlets;  // most grains first
  bool has_once_only = false;
  double phase = 0;
};

}  // namespace truestack::graph
