#include "analysis/graph/clock.h"

#include <functional>
#include <numeric>

#include "base/merge_sort.h"

namespace truestack::graph {
namespace {

double common_divisor(const std::vector<double>& times) {
  int64_t divisor = 0;
  for (const double time : times) {
    if (time > 9e15) return time;  // a double no longer holds every nanosecond
    divisor = std::gcd(divisor, static_cast<int64_t>(time));
  }
  return static_cast<double>(divisor);
}

// A tick that is no whole number of nanoseconds has no common divisor, but it shows as repeated values:
// neighbours in sorted order are equal about once in (twice their usual gap / tick).
double tick_from_repeats(const std::vector<double>& sorted) {
  constexpr double kLongTime = 1e5;  // from here on, a difference of 1 is taken for rounding
  std::vector<double> distinct;
  std::vector<double> copies;
  for (const double time : sorted) {
    if (distinct.empty() || time - distinct.back() > (time < kLongTime ? 0 : 1)) {
      distinct.push_back(time);
      copies.push_back(0);
    }
    ++copies.back();
  }
  double repeats = 0;
  double density = 0;
  for (size_t i = distinct.size(); i-- > 0;) {
    const size_t last = std::min(i + 2, distinct.size() - 1);
    const double from = i < 2 ? 0 : distinct[i - 2];
    const size_t gaps = last - i + std::min<size_t>(i + 1, 2);
    density += copies[i] * static_cast<double>(gaps) / (distinct[last] - from);
    repeats += copies[i] - 1;
    // Among the longest times, which lie far apart, even one repeat is telling.
    if (repeats > density * kLongTime / 10) return 2 * repeats / density;
  }
  return repeats < 2 ? 1 : 2 * (repeats - 1) / density;
}

}  // namespace

Clock infer_clock(const ArcGraph& graph) {
  std::vector<double> times;
  double shortest_call = 1e60;
  for (const Arc& arc : graph.arcs) {
    if (arc.timed && arc.self > 0) times.push_back(arc.self);
    const bool known = arc.timed && arc.calls > 0;
    shortest_call = std::min(shortest_call, known ? arc.self / static_cast<double>(arc.calls) : 0);
  }
  merge_sort(times.begin(), times.end(), std::less<>());
  constexpr double kTicksPerCall = 4;
  constexpr double kQuickestCall = 100;
  const double tick = std::max({1.0, common_divisor(times), tick_from_repeats(times)});
  return {tick, tick <= kQuickestCall && shortest_call >= kTicksPerCall * tick};
}

}  // namespace truestack::graph
