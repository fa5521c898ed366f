#include "analysis/graph/stock.h"

#include <cmath>
#include <utility>

#include "base/merge_sort.h"

namespace truestack::graph {

Stock::Stock(const ArcGraph& graph, const Flow& flow, const Routes& routes, Index row)
    : self(graph.arcs[row].self), first_self(self) {
  const Indices& component = graph.components.of_vertex;
  double circling = 0;
  outlets.reserve(routes.from[row].size());
  for (const Route& route : routes.from[row]) {
    const Arc& arc = graph.arcs[route.arc];
    const bool circles = component[arc.caller] == component[arc.callee];
    outlets.push_back({route.arc, route.time, routes.grain[route.arc], circles, circles && arc.measured});
    has_once_only |= outlets.back().once_only;
    if (circles) circling += route.time;
  }
  merge_sort(outlets.begin(), outlets.end(), [](const Outlet& a, const Outlet& b) {
    return std::pair(a.left / a.grain, a.left) > std::pair(b.left / b.grain, b.left);
  });
  for (Index position = 0; position < end(); ++position) {
    outlets[position].sum_before = onward;
    outlets[position].next_open = position;
    onward += outlets[position].left;
  }
  first_onward = onward;
  if (circling > 0)
    return_rate = std::clamp((flow.through[row] - graph.arcs[row].total) / circling, 0.0, 1.0);
}

Index Stock::first_open(Index from) {
  Index found = from;
  while (found < end() && outlets[found].next_open != found) found = outlets[found].next_open;
  while (from != found) from = std::exchange(outlets[from].next_open, found);
  return found;
}

Index Stock::pick(Index first) {
  if (first_open(first) == end()) first = first_open(0);
  if (first == end()) return first;
  const double start = outlets[first].sum_before;
  const double point = start + phase * (first_onward - start);
  phase += 0.6180339887498949;  // steps of the golden ratio spread evenly, however many there are
  phase -= std::floor(phase);
  const auto after = std::partition_point(outlets.begin() + first + 1, outlets.end(),
                                          [&](const Outlet& outlet) { return outlet.sum_before <= point; });
  const Index found = first_open(static_cast<Index>(after - outlets.begin() - 1));
  return found < end() ? found : first_open(first);
}

void Stock::take(Index position, double time) {
  onward -= time;
  outlets[position].left -= time;
  if (outlets[position].left <= 0) outlets[position].next_open = position + 1;
}

}  // namespace truestack::graph
