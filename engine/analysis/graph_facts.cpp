#include "analysis/graph_facts.h"

#include <algorithm>
#include <cmath>

#include "analysis/graph/components.h"

namespace truestack {

GraphFacts::GraphFacts(const CallGraph& graph, size_t function_count)
    : graph_(graph), functions_(function_count) {
  for (const auto& [function, tally] : graph.entries) functions_[function.index] = {&tally, tally.total};
  for (const CallGraph::Edge& edge : graph.edges) {
    edges_.intern(pair_key(edge.caller.index, edge.callee.index));
    functions_[edge.callee.index].callers.push_back(&edge);
  }
  correct_recursive_totals();
}

const CallTally* GraphFacts::edge(FunctionId caller, FunctionId callee) const {
  const uint32_t row = edges_.find(pair_key(caller.index, callee.index));
  return row == HashIndex::kMissing ? nullptr : &graph_.edges[row].tally;
}

// pyinstrument adds a function's total at every level of a recursion, and Python's sampler on each of its
// lines. Neither counts calls. No member of a cycle can have taken longer than the cycle as a whole.
void GraphFacts::correct_recursive_totals() {
  if (std::all_of(graph_.entries.begin(), graph_.entries.end(),
                  [](const auto& entry) { return entry.tally.calls >= 0; }))
    return;
  std::vector<std::vector<uint32_t>> callees(functions_.size());
  for (const CallGraph::Edge& edge : graph_.edges) callees[edge.caller.index].push_back(edge.callee.index);
  const std::vector<uint32_t> component = graph::find_components(callees).of_vertex;

  struct Cycle {
    double spent = 0;     // in its members, and in what they call outside it
    double repeated = 0;  // on the edges inside it
    double totals = 0;
    size_t members = 0;
    bool closed = false;
    bool has_edge_times = true;
  };
  std::vector<Cycle> cycles(functions_.size());
  double whole = 0;
  for (const auto& [function, tally] : graph_.entries) {
    Cycle& cycle = cycles[component[function.index]];
    cycle.spent += tally.self;
    cycle.totals += tally.total;
    ++cycle.members;
    whole += tally.self;
  }
  for (const CallGraph::Edge& edge : graph_.edges) {
    Cycle& cycle = cycles[component[edge.caller.index]];
    const bool inside = component[edge.caller.index] == component[edge.callee.index];
    cycle.closed |= inside;
    cycle.has_edge_times &= edge.tally.total >= 0;
    (inside ? cycle.repeated : cycle.spent) += edge.tally.total;
  }
  for (const auto& [function, tally] : graph_.entries) {
    const Cycle& cycle = cycles[component[function.index]];
    if (tally.calls >= 0 || !cycle.closed) continue;
    const bool every_level = std::abs(cycle.totals - cycle.spent - cycle.repeated) <= 1e-9 * cycle.totals;
    if (cycle.has_edge_times && !every_level) continue;
    FunctionFacts& facts = functions_[function.index];
    facts.total = std::min(tally.total, cycle.has_edge_times ? cycle.spent : whole);
    facts.total_is_upper_bound = cycle.members > 1 || !cycle.has_edge_times;
  }
}

}  // namespace truestack
