#pragma once

#include <vector>

#include "analysis/graph/arc_graph.h"
#include "analysis/graph/clock.h"

namespace truestack::graph {

// Each function has a table with a row for each arc into it and a column for each arc out of it. A group is a
// part of one table: the time of its columns was spent under its rows, and under no others.
struct Group {
  enum class Balance : uint8_t {
    kSound,
    kTimeMissing,   // the rows hold more than the columns: some callees are not in the file
    kContradictory  // the columns hold more than the rows
  };
  Balance balance = Balance::kSound;
  double imbalance = 0;  // by how much, if it is not sound
};

struct Placement {
  Index row_group = kNoIndex;
  Index column_group = kNoIndex;  // none for an arc from outside
  // The same after matches that are too weak for a proof. They steer the estimate only.
  Index likely_row_group = kNoIndex;
  Index likely_column_group = kNoIndex;
  Index owner = kNoIndex;  // the one row under which all of this column's time was spent, if that is proven
  bool has_one_path = false;  // it is measured, and so are its owners, all the way to the outside
};

struct Proof {
  std::vector<Group> groups;
  std::vector<Placement> placements;  // by arc
};

// Splits the tables as far as the figures allow. Where that tells the calls of one arc apart, the arc is
// replaced in `graph` by one arc for each of its owners.
Proof prove(ArcGraph& graph, const Clock& clock);

}  // namespace truestack::graph
