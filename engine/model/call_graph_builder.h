#pragma once

#include "base/hash_index.h"
#include "model/call_graph.h"

namespace truestack {

// Sums entries and edges into a CallGraph. Whatever is unknown in one term is unknown in the sum.
class CallGraphBuilder {
 public:
  void add(const CallGraph::Entry& entry);
  void add(const CallGraph::Edge& edge);
  bool has(FunctionId function) const { return entries_.find(function.index) != HashIndex::kMissing; }
  bool empty() const { return graph_.empty(); }
  const CallGraph& so_far() const { return graph_; }
  size_t bytes() const;
  // An end of an edge that has no entry gets an empty one.
  CallGraph finish();

 private:
  CallGraph graph_;
  KeyIndex entries_;
  KeyIndex edges_;
};

}  // namespace truestack
