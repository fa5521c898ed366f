#pragma once

#include "analysis/graph/proof.h"

namespace truestack::graph {

// Recursion hides a table's sums, but where every call makes exactly one call, the counts can be matched
// instead. That proves nothing, so only the likely groups change.
void match_counts(const ArcGraph& graph, Proof& proof);

// In an inconsistent file, matches can use up a table's rows and leave columns. They join its heaviest row.
void adopt_orphans(const ArcGraph& graph, Proof& proof);

}  // namespace truestack::graph
