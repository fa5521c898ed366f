#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace truestack::graph {

// Splits a whole number into whole parts that add up to it, in proportion to `weights`; evenly if all are 0.
inline std::vector<double> apportion(double amount, std::vector<double> weights) {
  double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (sum <= 0) {
    std::fill(weights.begin(), weights.end(), 1);
    sum = static_cast<double>(weights.size());
  }
  double passed = 0;
  double given = 0;
  for (double& weight : weights) {
    passed += weight;
    const double due = passed >= sum ? amount : std::min(amount, std::round(amount / sum * passed));
    weight = due - given;
    given = due;
  }
  return weights;
}

}  // namespace truestack::graph
