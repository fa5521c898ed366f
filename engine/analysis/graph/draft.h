#pragma once

#include <vector>

#include "analysis/graph/routes.h"

namespace truestack::graph {

// A node of the tree before anything is said about how certain it is.
struct DraftNode {
  Index parent = kNoIndex;  // an earlier node
  Index arc = kNoIndex;     // none for a remainder, and for what is listed under one
  Index vertex = kNoIndex;  // none for a remainder
  double self = 0;
  double unplaced = 0;  // time in its callees that got no path
};

using Draft = std::vector<DraftNode>;

// Sends the time that enters from outside down the routes. Each route and each arc's self time is a stock
// that nodes draw on, so no function can end up with more self time than it has in the file.
Draft grow_tree(const ArcGraph& graph, const Flow& flow, const Routes& routes);

// Lists the self time that is still in stock under remainders, and gives every arc at least one node.
void complete_tree(const ArcGraph& graph, const Proof& proof, Draft& draft);

}  // namespace truestack::graph
