#include <utility>

#include "analysis/graph/draft.h"
#include "base/merge_sort.h"

namespace truestack::graph {
namespace {

Index append_node(Draft& draft, const DraftNode& node) {
  draft.push_back(node);
  return static_cast<Index>(draft.size() - 1);
}

// Nodes and functions are both taken callees first, which tends to list a function under one that reaches it.
void list_unplaced_time(const ArcGraph& graph, Draft& draft) {
  std::vector<double> left;
  for (const Vertex& vertex : graph.vertices) left.push_back(vertex.tally.self);
  Indices hosts;
  for (Index node = 0; node < draft.size(); ++node) {
    left[draft[node].vertex] -= draft[node].self;
    if (draft[node].unplaced > 0) hosts.push_back(node);
  }
  const Indices& rank = graph.components.of_vertex;
  merge_sort(hosts.begin(), hosts.end(),
             [&](Index a, Index b) { return rank[draft[a].vertex] < rank[draft[b].vertex]; });
  auto host = hosts.begin();
  Index remainder = kNoIndex;
  for (const Indices& members : graph.components.members) {
    for (const Index vertex : members) {
      while (left[vertex] > 0) {
        // Time that no node has room for, as in an inconsistent file, goes under a remainder at the top.
        const Index parent = host == hosts.end() ? kNoIndex : *host;
        if (remainder == kNoIndex) remainder = append_node(draft, {.parent = parent});
        const double time =
            parent == kNoIndex ? left[vertex] : std::min(left[vertex], draft[parent].unplaced);
        append_node(draft, {.parent = remainder, .vertex = vertex, .self = time});
        left[vertex] -= time;
        if (parent == kNoIndex || (draft[parent].unplaced -= time) > 0) continue;
        ++host;
        remainder = kNoIndex;
      }
    }
  }
}

// Calls that took no time, or got none, hang under the first node that can have made them.
void add_missing_arcs(const ArcGraph& graph, const Proof& proof, Draft& draft) {
  Indices first_of_arc(graph.arcs.size(), kNoIndex);
  Indices first_of_group(proof.groups.size(), kNoIndex);
  Indices first_of_vertex(graph.vertices.size(), kNoIndex);
  Indices reached;
  const auto note = [&](Index node) {
    const Index arc = draft[node].arc;
    Index& of_group = first_of_group[proof.placements[arc].row_group];
    of_group = std::min(of_group, node);
    first_of_arc[arc] = std::min(first_of_arc[arc], node);
    if (first_of_vertex[draft[node].vertex] != kNoIndex) return;
    first_of_vertex[draft[node].vertex] = node;
    reached.push_back(draft[node].vertex);
  };
  for (Index node = 0; node < draft.size(); ++node) {
    if (draft[node].arc != kNoIndex) note(node);
  }
  Indices last_caller(graph.vertices.size(), kNoIndex);
  for (size_t next = 0; next < reached.size(); ++next) {
    const Index vertex = reached[next];
    for (const Index arc : graph.vertices[vertex].out) {
      if (first_of_arc[arc] != kNoIndex) last_caller[graph.arcs[arc].callee] = vertex;
    }
    for (const Index arc : graph.vertices[vertex].out) {
      const Index callee = graph.arcs[arc].callee;
      if (std::exchange(last_caller[callee], vertex) == vertex) continue;
      const Placement& place = proof.placements[arc];
      Index parent = place.owner == kNoIndex ? kNoIndex : first_of_arc[place.owner];
      if (parent == kNoIndex) parent = first_of_group[place.column_group];
      if (parent == kNoIndex) parent = first_of_vertex[vertex];
      note(append_node(draft, {.parent = parent, .arc = arc, .vertex = callee}));
    }
  }
}

}  // namespace

void complete_tree(const ArcGraph& graph, const Proof& proof, Draft& draft) {
  list_unplaced_time(graph, draft);
  add_missing_arcs(graph, proof, draft);
}

}  // namespace truestack::graph
