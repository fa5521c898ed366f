#pragma once

#include <vector>

#include "analysis/graph/components.h"

namespace truestack::graph {

// A row or column of a table that is being filled in.
struct Margin {
  Index arc = kNoIndex;
  double time = 0;
  double calls = 0;  // not positive if unknown
  double per_call = 0;
};

// The likeliest cells with about these sums, column by column. No cell pairs an arc with itself.
std::vector<double> fit_table(const std::vector<Margin>& rows, const std::vector<Margin>& columns);

}  // namespace truestack::graph
