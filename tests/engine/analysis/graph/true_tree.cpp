#include "engine/analysis/graph/true_tree.h"

#include <algorithm>
#include <set>
#include <sstream>

namespace truestack {
namespace {

constexpr uint32_t kTop = SolvedNode::kNoParent;

std::vector<std::string> names_in_path(const std::string& path) {
  std::vector<std::string> names;
  std::istringstream stream(path);
  for (std::string name; std::getline(stream, name, ';');) names.push_back(name);
  return names;
}

std::string at_node(size_t node, const std::string& fault) {
  return "node " + std::to_string(node) + ": " + fault;
}

}  // namespace

TrueTree& TrueTree::add(const std::string& path, double self, int64_t calls) {
  const std::vector<std::string> names = names_in_path(path);
  uint32_t parent = kTop;
  for (size_t i = 0; i + 1 < names.size(); ++i) parent = children_.at({parent, names_.at(names[i])});
  add(parent, names_.emplace(names.back(), names_.size()).first->second, self, calls);
  return *this;
}

uint32_t TrueTree::add(uint32_t parent, uint32_t function, double self, int64_t calls) {
  const auto [entry, is_new] = children_.emplace(std::pair(parent, function), nodes_.size());
  if (is_new) nodes_.push_back({parent, function});
  nodes_[entry->second].calls += calls;
  nodes_[entry->second].self += self;
  for (uint32_t node = entry->second; node != kTop; node = nodes_[node].parent) nodes_[node].total += self;
  return entry->second;
}

CallGraph TrueTree::to_graph() const {
  std::map<uint32_t, CallTally> functions;
  std::map<std::pair<uint32_t, uint32_t>, CallTally> edges;
  const auto caller_of = [&](const Node& node) {
    return node.parent == kTop ? kTop : nodes_[node.parent].function;
  };
  for (const Node& node : nodes_) {
    bool function_nested = false;
    bool edge_nested = false;
    for (uint32_t above = node.parent; above != kTop; above = nodes_[above].parent) {
      if (nodes_[above].function != node.function) continue;
      function_nested = true;
      edge_nested |= caller_of(nodes_[above]) == caller_of(node);
    }
    const auto count = [&](CallTally& tally, bool nested) {
      tally.calls += node.calls;
      tally.self += node.self;
      tally.primitive_calls += nested ? 0 : node.calls;
      tally.total += nested ? 0 : node.total;
    };
    count(functions[node.function], function_nested);
    if (node.parent != kTop) count(edges[{caller_of(node), node.function}], edge_nested);
  }
  CallGraph graph;
  for (const auto& [function, tally] : functions) graph.entries.push_back({FunctionId(function), tally});
  for (const auto& [ends, tally] : edges) {
    graph.edges.push_back({FunctionId(ends.first), FunctionId(ends.second), tally});
  }
  return graph;
}

std::string TrueTree::broken_promise(const std::vector<SolvedNode>& nodes) const {
  constexpr uint32_t kNeverRan = kTop - 1;
  const std::vector<double> totals = node_totals(nodes);
  std::vector<uint32_t> twins;
  std::vector<bool> is_exact(nodes_.size());
  std::vector<bool> admits_doubt(nodes_.size());
  for (size_t i = 0; i < nodes.size(); ++i) {
    const SolvedNode& node = nodes[i];
    const uint32_t parent = node.parent == kTop ? kTop : twins[node.parent];
    const auto found = children_.find({parent, node.function.index});
    twins.push_back(found == children_.end() ? kNeverRan : found->second);
    const Node truth = found == children_.end() ? Node{} : nodes_[found->second];
    if (truth.total < node.lower || truth.total > node.upper) return at_node(i, "the truth is out of bounds");
    if (node.calls != kUnknownCount && node.calls != truth.calls) return at_node(i, "wrong calls");
    if (!node.function && node.self != 0) return at_node(i, "a remainder has self time");
    if (node.doubt != Doubt::kNone) {
      if (parent < nodes_.size()) admits_doubt[parent] = true;
      continue;
    }
    if (found == children_.end()) return at_node(i, "exact, but it never ran");
    if (truth.total != totals[i] || truth.self != node.self)
      return at_node(i, "exact, but with a wrong time");
    is_exact[found->second] = true;
  }
  for (size_t i = 0; i < nodes_.size(); ++i) {
    const uint32_t parent = nodes_[i].parent;
    if (parent != kTop && is_exact[parent] && !admits_doubt[parent] && !is_exact[i]) {
      return "an exact node lacks a child and has no estimated one";
    }
  }
  return "";
}

const SolvedNode* TrueTree::find(const std::vector<SolvedNode>& nodes, const std::string& path) const {
  uint32_t parent = kTop;
  for (const std::string& name : names_in_path(path)) {
    const auto found = std::find_if(nodes.begin(), nodes.end(), [&](const SolvedNode& node) {
      return node.parent == parent && node.function == function(name);
    });
    if (found == nodes.end()) return nullptr;
    parent = static_cast<uint32_t>(found - nodes.begin());
  }
  return &nodes[parent];
}

std::string broken_invariant(const CallGraph& graph, const std::vector<SolvedNode>& nodes) {
  const std::vector<double> totals = node_totals(nodes);
  std::map<uint32_t, double> self;
  std::set<std::pair<uint32_t, uint32_t>> siblings;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const SolvedNode& node = nodes[i];
    const bool exact = node.doubt == Doubt::kNone;
    if (node.parent != kTop && node.parent >= i) return at_node(i, "it comes before its parent");
    if (!siblings.emplace(node.parent, node.function.index).second) return at_node(i, "it has a twin");
    if (!(node.self >= 0)) return at_node(i, "negative self time");
    if (!(node.lower <= totals[i] && totals[i] <= node.upper)) return at_node(i, "drawn out of its bounds");
    if (!exact && node.doubt != Doubt::kTooSmall && !node.culprit)
      return at_node(i, "a doubt has no culprit");
    if (exact && node.parent != kTop && nodes[node.parent].doubt != Doubt::kNone) {
      return at_node(i, "exact under an estimate");
    }
    self[node.function.index] += node.self;
  }
  for (const CallGraph::Entry& entry : graph.entries) {
    const auto found = self.find(entry.function.index);
    if (found == self.end()) return "a function has no node";
    if (found->second != entry.tally.self) return "a function's self time changed";
  }
  return "";
}

std::vector<double> node_totals(const std::vector<SolvedNode>& nodes) {
  std::vector<double> totals(nodes.size());
  for (size_t i = nodes.size(); i-- > 0;) {
    totals[i] += nodes[i].self;
    if (nodes[i].parent < i) totals[nodes[i].parent] += totals[i];
  }
  return totals;
}

size_t count_estimated(const std::vector<SolvedNode>& nodes) {
  return std::count_if(nodes.begin(), nodes.end(),
                       [](const SolvedNode& node) { return node.doubt != Doubt::kNone; });
}

}  // namespace truestack
