#pragma once

#include <vector>

#include "analysis/graph/draft.h"
#include "analysis/graph/solver.h"

namespace truestack::graph {

// Marks the nodes that are proven, and gives the others bounds and a reason. It relies on the file and the
// proof alone, so a poor estimate can cost a node its exactness but cannot make a false promise.
std::vector<SolvedNode> certify(const ArcGraph& graph, const Proof& proof, const Clock& clock,
                                const Draft& draft);

}  // namespace truestack::graph
