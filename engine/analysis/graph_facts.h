#pragma once

#include <vector>

#include "base/hash_index.h"
#include "model/call_graph.h"

namespace truestack {

// Looks up what a call graph states outright, with no tree in between.
class GraphFacts {
 public:
  struct FunctionFacts {
    const CallTally* tally = nullptr;  // null if the graph does not have the function
    // The tally's total, corrected where its writer counted each level of a recursion.
    double total = 0;
    bool total_is_upper_bound = false;
    std::vector<const CallGraph::Edge*> callers;
  };

  GraphFacts(const CallGraph& graph, size_t function_count);

  const FunctionFacts& operator[](FunctionId id) const {
    return id.index < functions_.size() ? functions_[id.index] : absent_;
  }
  const CallTally* edge(FunctionId caller, FunctionId callee) const;
  // kUnknownCount unless they were counted.
  int64_t calls(FunctionId id) const { return known((*this)[id].tally); }
  int64_t calls(FunctionId caller, FunctionId callee) const { return known(edge(caller, callee)); }

 private:
  static int64_t known(const CallTally* tally) {
    return tally && tally->calls >= 0 ? tally->calls : kUnknownCount;
  }
  void correct_recursive_totals();

  const CallGraph& graph_;
  std::vector<FunctionFacts> functions_;
  FunctionFacts absent_;
  KeyIndex edges_;
};

}  // namespace truestack
