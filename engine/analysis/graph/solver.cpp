#include "analysis/graph/solver.h"

#include "analysis/graph/certify.h"
#include "analysis/graph/likely_groups.h"

// docs/pstats-trees.md describes the stages. Each stage's inner step is marked noinline: a browser optimises
// a function only from its next call on, and a stage is called once.

namespace truestack::graph {
namespace {

bool keeps_proven_times(const ArcGraph& graph, const Proof& proof, const Flow& flow) {
  for (Index arc = 0; arc < graph.arcs.size(); ++arc) {
    if (proof.placements[arc].has_one_path && flow.through[arc] != graph.arcs[arc].total) return false;
  }
  return true;
}

Draft draft_tree(const ArcGraph& graph, const Proof& proof) {
  Proof guided = proof;
  match_counts(graph, guided);
  adopt_orphans(graph, guided);
  Flow flow = estimate_flow(graph, guided);
  if (graph.adds_up && !keeps_proven_times(graph, proof, flow)) {
    guided = proof;  // some counts matched by chance
    adopt_orphans(graph, guided);
    flow = estimate_flow(graph, guided);
  }
  Draft draft = grow_tree(graph, flow, estimate_routes(graph, guided, flow));
  complete_tree(graph, proof, draft);
  return draft;
}

}  // namespace
}  // namespace truestack::graph

namespace truestack {

std::vector<SolvedNode> solve_call_graph(const CallGraph& graph) {
  graph::ArcGraph arcs = graph::make_arc_graph(graph);
  const graph::Clock clock = graph::infer_clock(arcs);
  const graph::Proof proof = graph::prove(arcs, clock);
  return graph::certify(arcs, proof, clock, graph::draft_tree(arcs, proof));
}

}  // namespace truestack
