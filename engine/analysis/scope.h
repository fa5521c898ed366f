#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "base/ids.h"
#include "model/metric.h"

namespace truestack {

enum class Comparing : uint8_t { kNo, kAbsolute, kShares };

// Which samples count.
struct Selection {
  Metric metric = Metric::kWall;
  std::optional<std::vector<ThreadId>> threads;
  std::optional<std::pair<double, double>> range;
  Comparing comparing = Comparing::kNo;

  bool whole() const { return !threads && !range; }
  bool operator==(const Selection&) const = default;
};

// How their stacks are rewritten. Only `focus` loses weight.
struct Filters {
  bool only_mine = false;
  std::vector<FunctionId> unfolded;
  FunctionId focus;
  std::vector<FunctionId> hidden;
  bool collapse_recursion = false;
  bool hide_estimates = false;

  bool rewrites_paths() const { return only_mine || focus || !hidden.empty() || collapse_recursion; }
  bool any() const { return rewrites_paths() || hide_estimates; }
  bool operator==(const Filters&) const = default;
};

struct Scope {
  Selection selection;
  Filters filters;
  bool operator==(const Scope&) const = default;
};

}  // namespace truestack
