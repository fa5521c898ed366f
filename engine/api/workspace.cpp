#include "api/workspace.h"

#include <algorithm>

#include "analysis/function_order.h"
#include "base/error.h"

namespace truestack {
namespace {

constexpr size_t kKeptViews = 4;
constexpr size_t kKeptTrees = 4;
constexpr size_t kKeptOrders = 3;

// Moves the matching item to the front and returns true; or makes room for a new one.
template <typename Item, typename Test>
bool reuse(std::list<Item>& items, size_t capacity, const Test& matches) {
  const auto found = std::find_if(items.begin(), items.end(), matches);
  if (found != items.end()) {
    items.splice(items.begin(), items, found);
    return true;
  }
  if (items.size() == capacity) items.pop_back();
  return false;
}

}  // namespace

uint32_t PathIds::id_of(const std::vector<FrameId>& labels) {
  StackId path;
  for (const FrameId label : labels) path = paths_.add(path, label);
  return path.index + 1;
}

uint32_t PathIds::id_of(Tree& tree, NodeIndex node) {
  std::vector<NodeIndex> unnumbered;
  for (; node != Tree::kRoot && !tree[node].path; node = tree[node].parent) unnumbered.push_back(node);
  StackId path = tree[node].path;
  for (; !unnumbered.empty(); unnumbered.pop_back()) {
    Tree::Node& next = tree[unnumbered.back()];
    path = next.path = paths_.add(path, next.label);
  }
  return path.index + 1;
}

std::vector<FrameId> PathIds::labels_of(uint32_t id) const {
  if (id > paths_.size())
    throw Error("The request names a node that this profile does not have. Select it again.");
  std::vector<FrameId> labels;
  for (StackId path(id - 1); path; path = paths_[path].parent) labels.push_back(paths_[path].frame);
  std::reverse(labels.begin(), labels.end());
  return labels;
}

NodeIndex PathIds::find(Tree& tree, const std::vector<FrameId>& labels) {
  NodeIndex node = Tree::kRoot;
  for (size_t i = 0; i < labels.size() && node; ++i) node = tree.child_labelled(node, labels[i]);
  return node;
}

Workspace::Entry& Workspace::entry_for(const Scope& scope) {
  const auto unfiltered = scope.filters.any() ? entry_for({scope.selection}).view : nullptr;
  if (!reuse(entries_, kKeptViews, [&](const Entry& entry) { return entry.view->scope() == scope; })) {
    entries_.push_front({std::make_shared<const View>(subject_, scope, unfiltered)});
  }
  return entries_.front();
}

Tree& Workspace::tree(const Scope& scope, const TreeSpec& spec) {
  Entry& entry = entry_for(scope);
  if (!reuse(entry.trees, kKeptTrees, [&](const Tree& tree) { return tree.spec() == spec; }))
    entry.trees.emplace_front(*entry.view, spec);
  return entry.trees.front();
}

const std::vector<FunctionId>& Workspace::sorted_functions(const Scope& scope, const std::string& key) {
  Entry& entry = entry_for(scope);
  if (!reuse(entry.orders, kKeptOrders, [&](const auto& order) { return order.first == key; })) {
    std::vector<FunctionId> functions = listed_functions(*entry.view);
    sort_functions(functions, *entry.view, key);
    entry.orders.emplace_front(key, std::move(functions));
  }
  return entry.orders.front().second;
}

const Matches& Workspace::matches(const Search& search) {
  if (!matches_ || matches_->search() != search) matches_.emplace(subject_.symbols(), search);
  return *matches_;
}

}  // namespace truestack
