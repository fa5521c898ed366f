#pragma once

#include <vector>

#include "analysis/graph/arc_graph.h"
#include "analysis/graph/proof.h"

namespace truestack::graph {

// The arcs of one likely group.
struct Junction {
  Indices rows;
  Indices columns;
};

// The time that passes through each arc, counted at every level of recursion, so that what enters a junction
// also leaves it. The file has that figure only for measured arcs, and only if it is consistent.
struct Flow {
  std::vector<Junction> junctions;
  std::vector<double> through;  // by arc, its self time included
  std::vector<double> depth;    // by arc: how many frames, its own included, that time has on average
};

Flow estimate_flow(const ArcGraph& graph, const Proof& proof);

}  // namespace truestack::graph
