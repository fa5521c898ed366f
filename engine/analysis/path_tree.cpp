#include "analysis/path_tree.h"

namespace truestack {
namespace {

// For each stack, the number of rows in its subtree: 0 if it is left out.
std::vector<uint32_t> subtree_sizes(const StackTable& stacks, const StackWeights& weights,
                                    uint32_t& all_rows) {
  std::vector<uint32_t> sizes(stacks.size());
  for (size_t stack = sizes.size(); stack-- > 0;) {
    const bool listed = !weights.evidence.empty() && weights.evidence[stack].calls > 0;
    if (sizes[stack] == 0 && weights.self[stack].extent() == 0 && !listed) continue;
    const StackId parent = stacks[StackId(stack)].parent;
    (parent ? sizes[parent.index] : all_rows) += ++sizes[stack];
  }
  return sizes;
}

void mark_outermost(PathTree& tree, size_t function_count) {
  std::vector<uint32_t> open_until(function_count);
  for (uint32_t row = 1; row < tree.size(); ++row) {
    uint32_t& until = open_until[tree.function[row].index];
    if (row < until) continue;
    until = tree.end[row];
    tree.flags[row] |= PathTree::kOutermost;
  }
}

}  // namespace

PathTree arrange_paths(const StackTable& stacks, const StackWeights& weights, const Symbols& symbols) {
  uint32_t rows = 1;
  std::vector<uint32_t> sizes_then_rows = subtree_sizes(stacks, weights, rows);
  PathTree tree;
  tree.parent.resize(rows);
  tree.end.resize(rows, 1);
  tree.frame.resize(rows);
  tree.function.resize(rows);
  tree.flags.resize(rows);
  tree.self.resize(rows);
  if (!weights.evidence.empty()) tree.evidence.resize(rows);

  // A row's `end` is where its next child goes, which is its true end once all of them are placed.
  for (size_t stack = 0; stack < stacks.size(); ++stack) {
    const uint32_t size = sizes_then_rows[stack];
    if (size == 0) continue;
    const auto [parent_stack, frame] = stacks[StackId(stack)];
    const uint32_t parent = parent_stack ? sizes_then_rows[parent_stack.index] : 0;
    const uint32_t row = sizes_then_rows[stack] = tree.end[parent];
    tree.end[parent] += size;
    tree.end[row] = row + 1;
    tree.parent[row] = parent;
    tree.frame[row] = frame;
    tree.function[row] = symbols[frame].function;
    tree.self.add(row, weights.self[stack]);
    if (!weights.evidence.empty()) tree.evidence[row] = weights.evidence[stack];
    if (stack < weights.folded.size() && weights.folded[stack]) tree.flags[row] = PathTree::kFolded;
  }
  tree.total = tree.self;
  for (uint32_t row = rows - 1; row > 0; --row) tree.total.add(tree.parent[row], tree.total[row]);
  mark_outermost(tree, symbols.function_count());
  tree.row_of_stack = std::move(sizes_then_rows);
  return tree;
}

void PathTreeBuilder::make_room(size_t rows) {
  weights.self.resize(rows);
  weights.folded.resize(rows);
  if (with_evidence_) weights.evidence.resize(rows);
}

}  // namespace truestack
