#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analysis/graph/solver.h"

namespace truestack {

// The calls that really ran, against which a solved tree is checked.
class TrueTree {
 public:
  // Adds calls to a path written as "main;load;parse". Its parent must have been added before.
  TrueTree& add(const std::string& path, double self, int64_t calls = 1);
  // The same by numbers. Returns the node, to be the parent of others.
  uint32_t add(uint32_t parent, uint32_t function, double self, int64_t calls);

  // What cProfile would keep.
  CallGraph to_graph() const;

  // The first of the solver's promises that `nodes` break, or "".
  std::string broken_promise(const std::vector<SolvedNode>& nodes) const;

  FunctionId function(const std::string& name) const { return FunctionId(names_.at(name)); }
  // The node at a path, or null.
  const SolvedNode* find(const std::vector<SolvedNode>& nodes, const std::string& path) const;

 private:
  struct Node {
    uint32_t parent = SolvedNode::kNoParent;
    uint32_t function = 0;
    int64_t calls = 0;
    double self = 0;
    double total = 0;
  };

  std::vector<Node> nodes_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> children_;  // by parent and function
  std::map<std::string, uint32_t> names_;
};

// The first rule that holds for any input, consistent or not, and that `nodes` break; or "".
std::string broken_invariant(const CallGraph& graph, const std::vector<SolvedNode>& nodes);

std::vector<double> node_totals(const std::vector<SolvedNode>& nodes);
size_t count_estimated(const std::vector<SolvedNode>& nodes);

}  // namespace truestack
