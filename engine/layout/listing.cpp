#include "layout/listing.h"

#include <queue>

namespace truestack {

Listing list_tree(Tree& tree, double least_share, size_t limit) {
  const double least = least_share * tree[Tree::kRoot].total.extent();
  Listing listing;
  std::vector<uint8_t> chosen;
  // Among equals, the node that was opened first comes first.
  const auto lighter = [&](NodeIndex a, NodeIndex b) {
    const double left = tree[a].total.extent();
    const double right = tree[b].total.extent();
    return left != right ? left < right : a > b;
  };
  std::priority_queue<NodeIndex, std::vector<NodeIndex>, decltype(lighter)> frontier(lighter);
  frontier.push(Tree::kRoot);
  for (size_t count = 0; !frontier.empty() && count <= limit; ++count) {
    const NodeIndex node = frontier.top();
    frontier.pop();
    if (node.index >= chosen.size()) chosen.resize(2 * node.index + 1);
    chosen[node.index] = 1;
    const Tree::Children children = tree.children(node);
    for (size_t i = 0; i < children.count && tree[children[i]].total.extent() >= least; ++i)
      frontier.push(children[i]);
  }
  listing.cut = !frontier.empty();

  std::vector<uint32_t> item_at_depth{Listing::kNoParent};
  walk_tree(tree, [&](NodeIndex node) {
    if (node.index >= chosen.size() || !chosen[node.index]) return false;
    item_at_depth.resize(tree[node].depth);
    listing.items.push_back({node, item_at_depth.back()});
    item_at_depth.push_back(static_cast<uint32_t>(listing.items.size() - 1));
    return true;
  });
  return listing;
}

}  // namespace truestack
