#pragma once

#include <cstdint>
#include <vector>

#include "analysis/graph/components.h"

namespace truestack::graph {

// The sum of one row or column of a function's table.
struct Term {
  Index arc = kNoIndex;
  double time = 0;
  int64_t calls = 0;
};

// Rows and columns with the same sum: these callers, and no others, seem to have made these calls.
struct Match {
  std::vector<Term> rows;
  std::vector<Term> columns;
  double chance = 1;  // that unrelated times would agree like this
};

// Finds disjoint matches, smallest first, leaving out any that has a rival. `table_time` is the sum of the
// whole table, and `work` the steps left for all searches together.
std::vector<Match> find_matches(std::vector<Term> rows, std::vector<Term> columns, double table_time,
                                double tick, int64_t& work);

// For `wants -> outer -> inner -> job`, where the file gives each caller's time in `inner` (`parts`) but only
// the sum of `inner`'s self times. Returns, for each column, the part that called it, if exactly one
// assignment fits both the counts and the times, and trading any two calls would break it. Otherwise empty.
Indices match_through_relay(const std::vector<Term>& parts, const std::vector<Term>& columns, double self,
                            int64_t& work);

}  // namespace truestack::graph
