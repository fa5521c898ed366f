#include "layout/flame.h"

namespace truestack {

FlameLayout lay_out_flame(Tree& tree, const FlameViewport& viewport) {
  FlameLayout layout;
  const double whole = tree[Tree::kRoot].total.extent();
  if (whole == 0) return layout;
  const double pixel = (viewport.to - viewport.from) / viewport.pixels;
  const auto visible = [&](const FlameBox& box) {
    return box.x < viewport.to && box.x + box.width > viewport.from;
  };
  const uint64_t end_row = uint64_t{viewport.first_row} + viewport.row_count;

  std::vector<FlameBox> row{{Tree::kRoot, 0, 0, 1}};
  std::vector<FlameBox> next;
  for (; !row.empty() && layout.rows < end_row; ++layout.rows, row.swap(next)) {
    if (layout.rows >= viewport.first_row) layout.boxes.insert(layout.boxes.end(), row.begin(), row.end());
    next.clear();
    for (const FlameBox& parent : row) {
      if (parent.narrow) continue;
      const Tree::Children children = tree.children(parent.node);
      for (size_t i = 0; i < children.count; ++i) {
        const Tree::Node& child = tree[children[i]];
        FlameBox box{children[i], child.depth, child.x / whole, child.total.extent() / whole};
        if (box.width < pixel) {
          const Tree::Node& last = tree[children[children.count - 1]];
          box = {parent.node, child.depth, box.x, (last.x + last.total.extent()) / whole - box.x, true};
        }
        if (visible(box) && box.width >= pixel / 4) next.push_back(box);
        if (box.narrow) break;
      }
    }
  }
  layout.deeper = !row.empty();
  return layout;
}

}  // namespace truestack
