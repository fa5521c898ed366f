#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "analysis/view.h"

// Sums over a view's paths by line, by caller and by caller-callee pair. Each counts a sample once.
namespace truestack {

struct LineTotal {
  double self = 0;
  Amounts total;
};
std::map<int32_t, LineTotal> sum_lines(const View& view, std::string_view file);

struct CallerTotal {
  FunctionId caller;
  double total = 0;
  int64_t calls = kUnknownCount;
  bool estimated = false;
};
// Heaviest first.
std::vector<CallerTotal> sum_callers(const View& view, FunctionId function);

// The view as pstats would keep it. Counts are unknown unless they were measured.
CallGraph reduce_to_call_graph(const View& view);

// The share of the weight that lies on exact paths.
double exact_share(const PathTree& paths);

}  // namespace truestack
