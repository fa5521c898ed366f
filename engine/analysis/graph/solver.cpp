#include "analysis/graph/solver.h"

#include "analysis/graph/certify.h"

namespace truestack {

std::vector<SolvedNode> solve_call_graph(const CallGraph& graph) {
  graph::ArcGraph arcs = graph::make_arc_graph(graph);
  const graph::Clock clock = graph::infer_clock(arcs);
  const graph::Proof proof = graph::prove(arcs, clock);
  const graph::Flow flow = graph::estimate_flow(arcs, proof);
  graph::Draft draft = graph::grow_tree(arcs, flow, graph::estimate_routes(arcs, proof, flow));
  graph::complete_tree(arcs, proof, draft);
  return graph::certify(arcs, proof, clock, draft);
}

}  // namespace truestack
