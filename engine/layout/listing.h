#pragma once

#include <vector>

#include "analysis/tree.h"

namespace truestack {

// A tree's nodes in preorder, for a report.
struct Listing {
  static constexpr uint32_t kNoParent = UINT32_MAX;
  struct Item {
    NodeIndex node;
    uint32_t parent;  // an earlier item
  };
  std::vector<Item> items;
  bool cut = false;  // the lightest were left out to keep to the limit
};

Listing list_tree(Tree& tree, double least_share, size_t limit);

}  // namespace truestack
