#include "analysis/graph/arc_graph.h"

#include <cmath>

#include "analysis/graph/apportion.h"

namespace truestack::graph {
namespace {

// Keeps every sum and product in the solver finite.
double usable_time(double time) { return time > 0 ? std::min(time, 1e60) : 0; }

struct IncomingSums {
  double calls = 0;
  double self = 0;
  double total = 0;
  bool counted = true;
  bool timed = true;
};

IncomingSums sum_incoming(const ArcGraph& graph, const Vertex& vertex) {
  IncomingSums sums{.counted = vertex.tally.calls >= 0};
  for (const Index index : vertex.in) {
    const Arc& arc = graph.arcs[index];
    sums.calls += static_cast<double>(arc.calls);
    sums.self += arc.self;
    sums.total += arc.total;
    sums.counted &= arc.calls >= 0;
    sums.timed &= arc.timed;
  }
  return sums;
}

void classify_arcs(ArcGraph& graph) {
  const Indices& component = graph.components.of_vertex;
  for (Arc& arc : graph.arcs) {
    Vertex& callee = graph.vertices[arc.callee];
    const bool on_cycle = component[arc.caller] == component[arc.callee];
    const bool nests = arc.calls != arc.primitive_calls;
    callee.on_cycle |= on_cycle;
    if (!arc.timed) continue;
    arc.measured = !on_cycle || (arc.calls > 0 && !nests);
    graph.mixed_threads |= arc.calls == 0;
    callee.inconsistent |= (nests && !on_cycle) || arc.total + rounding_slack(1) < arc.self;
  }
}

// Calls that no edge explains came from outside.
void add_outside_arc(ArcGraph& graph, Index index) {
  Vertex& vertex = graph.vertices[index];
  const CallTally& own = vertex.tally;
  const IncomingSums sums = sum_incoming(graph, vertex);
  const double slack = rounding_slack(vertex.in.size());
  const bool recursive = vertex.is_recursive();
  const double calls_left = sums.counted ? static_cast<double>(own.calls) - sums.calls : 0;
  const double self_left = sums.timed ? own.self - sums.self : 0;
  const double total_left = sums.timed && !recursive ? own.total - sums.total : 0;
  const bool time_left = self_left > slack || total_left > slack;
  vertex.inconsistent |= calls_left < 0 || self_left < -slack || total_left < -slack ||
                         (!vertex.on_cycle && own.calls != own.primitive_calls);
  if (!vertex.in.empty() && (sums.counted ? calls_left <= 0 : !time_left)) {
    vertex.inconsistent |= time_left;
    return;
  }
  Arc arc{.callee = index, .self = std::max(0.0, self_left), .timed = sums.timed};
  if (sums.counted) arc.calls = arc.primitive_calls = static_cast<int64_t>(std::min(calls_left, 9e18));
  arc.total = recursive ? own.total : std::max(0.0, total_left);
  arc.measured = arc.timed && (!recursive || (sums.counted && arc.calls == own.primitive_calls));
  vertex.inconsistent |= arc.timed && arc.total + slack < arc.self;
  graph.add(arc);
}

// A cycle that nothing enters is entered at its heaviest function.
void open_closed_cycles(ArcGraph& graph) {
  const Indices& component = graph.components.of_vertex;
  for (const Indices& members : graph.components.members) {
    bool entered = false;
    Index heaviest = members.back();
    for (const Index member : members) {
      for (const Index in : graph.vertices[member].in) {
        const Index caller = graph.arcs[in].caller;
        entered |= caller == kNoIndex || component[caller] != component[member];
      }
      if (graph.vertices[member].tally.total > graph.vertices[heaviest].tally.total) heaviest = member;
    }
    if (entered) continue;
    Vertex& vertex = graph.vertices[heaviest];
    vertex.inconsistent |= vertex.tally.calls > 0;
    graph.add({.callee = heaviest, .total = vertex.tally.total});
  }
}

bool adds_up(const ArcGraph& graph) {
  double from_outside = 0;
  bool roots_measured = true;
  for (const Vertex& vertex : graph.vertices) {
    double excess = 0;
    bool measured = true;
    for (const Index in : vertex.in) {
      const Arc& arc = graph.arcs[in];
      excess += arc.onward();
      measured &= arc.measured;
      from_outside += (arc.caller == kNoIndex ? arc.total : 0) - arc.self;
      roots_measured &= arc.caller != kNoIndex || arc.measured;
    }
    for (const Index out : vertex.out) {
      excess -= graph.arcs[out].total;
      measured &= graph.arcs[out].measured;
    }
    if (measured && excess != 0) return false;
  }
  return !roots_measured || from_outside == 0;
}

// Makes a function's arcs add up to its self time. Arcs without times share it by their counts.
void share_self_time(ArcGraph& graph, const Vertex& vertex, const std::vector<double>& counts) {
  const IncomingSums sums = sum_incoming(graph, vertex);
  if (sums.timed && sums.self == vertex.tally.self) return;
  std::vector<double> weights;
  for (const Index in : vertex.in) {
    const Arc& arc = graph.arcs[in];
    const double count = in < counts.size() ? counts[in] : std::max(1.0, static_cast<double>(arc.calls));
    weights.push_back(sums.timed && sums.self > 0 ? arc.self : count);
  }
  const std::vector<double> self = apportion(vertex.tally.self, weights);
  const std::vector<double> total = apportion(vertex.tally.total, weights);
  const bool sole_caller = vertex.in.size() == 1 && sums.counted && !vertex.on_cycle;
  for (size_t i = 0; i < vertex.in.size(); ++i) {
    Arc& arc = graph.arcs[vertex.in[i]];
    arc.self = self[i];
    if (sums.timed) continue;
    arc.total = total[i];
    arc.timed = arc.measured = sole_caller;
  }
}

// Scales the guessed totals until they agree with both ends: what each caller spent in its callees, and what
// each callee took.
void fit_guessed_totals(ArcGraph& graph) {
  constexpr int kRounds = 30;
  if (std::all_of(graph.arcs.begin(), graph.arcs.end(), [](const Arc& arc) { return arc.timed; })) return;
  const auto scale = [&](const Indices& arcs, double target) {
    double guessed = 0;
    for (const Index index : arcs) {
      const Arc& arc = graph.arcs[index];
      if (arc.caller == arc.callee) continue;
      if (arc.timed) target -= arc.total;
      if (!arc.timed) guessed += arc.total;
    }
    if (guessed <= 0) return;
    const double factor = std::clamp(target / guessed, 0.1, 10.0);
    for (const Index index : arcs) {
      Arc& arc = graph.arcs[index];
      if (!arc.timed && arc.caller != arc.callee) arc.total *= factor;
    }
  };
  for (int round = 0; round < kRounds; ++round) {
    for (const Vertex& vertex : graph.vertices) scale(vertex.out, vertex.tally.total - vertex.tally.self);
    for (const Vertex& vertex : graph.vertices) scale(vertex.in, vertex.tally.total);
  }
  for (const Vertex& vertex : graph.vertices) {
    if (graph.arcs[vertex.in.front()].timed) continue;
    std::vector<double> totals;
    for (const Index in : vertex.in)
      totals.push_back(graph.arcs[in].total = std::round(graph.arcs[in].total));
    const std::vector<double> self = apportion(vertex.tally.self, totals);
    for (size_t i = 0; i < self.size(); ++i) graph.arcs[vertex.in[i]].self = self[i];
  }
}

}  // namespace

Index ArcGraph::add(const Arc& arc) {
  const auto index = static_cast<Index>(arcs.size());
  arcs.push_back(arc);
  vertices[arc.callee].in.push_back(index);
  if (arc.caller != kNoIndex) vertices[arc.caller].out.push_back(index);
  return index;
}

ArcGraph make_arc_graph(const CallGraph& graph) {
  ArcGraph result;
  Indices vertex_of;  // by function
  for (CallGraph::Entry entry : graph.entries) {
    if (entry.function.index >= vertex_of.size()) vertex_of.resize(size_t{entry.function.index} + 1);
    vertex_of[entry.function.index] = static_cast<Index>(result.vertices.size());
    entry.tally.self = usable_time(entry.tally.self);
    entry.tally.total = usable_time(entry.tally.total);
    result.vertices.push_back({entry.function, entry.tally});
  }
  std::vector<Indices> callees(result.vertices.size());
  std::vector<double> counts;
  for (const CallGraph::Edge& edge : graph.edges) {
    const Arc arc{.caller = vertex_of[edge.caller.index],
                  .callee = vertex_of[edge.callee.index],
                  .calls = edge.tally.calls,
                  .primitive_calls = edge.tally.primitive_calls,
                  .self = usable_time(edge.tally.self),
                  .total = usable_time(edge.tally.total),
                  .timed = edge.tally.self >= 0 && edge.tally.total >= 0};
    result.add(arc);
    callees[arc.caller].push_back(arc.callee);
    ++result.vertices[arc.caller].callees;
    counts.push_back(static_cast<double>(std::max({edge.tally.calls, edge.samples, int64_t{1}})));
  }
  result.components = find_components(callees);
  classify_arcs(result);
  for (Index vertex = 0; vertex < result.vertices.size(); ++vertex) add_outside_arc(result, vertex);
  open_closed_cycles(result);
  for (const Vertex& vertex : result.vertices) share_self_time(result, vertex, counts);
  fit_guessed_totals(result);
  result.adds_up = adds_up(result);
  return result;
}

}  // namespace truestack::graph
