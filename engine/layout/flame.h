#pragma once

#include <vector>

#include "analysis/tree.h"

namespace truestack {

struct FlameViewport {
  double from = 0;  // fractions of the root's width
  double to = 1;
  double pixels = 1000;
  uint32_t first_row = 0;
  uint32_t row_count = UINT32_MAX;
};

struct FlameBox {
  NodeIndex node;
  uint32_t depth = 0;
  double x = 0;
  double width = 0;
  bool narrow = false;  // it stands for the children of `node` that are too narrow to draw
};

struct FlameLayout {
  std::vector<FlameBox> boxes;  // by depth, then by x
  uint32_t rows = 0;
  bool deeper = false;
};

// Only what is wide enough to see is opened, so the work follows the viewport and not the profile.
FlameLayout lay_out_flame(Tree& tree, const FlameViewport& viewport);

}  // namespace truestack
