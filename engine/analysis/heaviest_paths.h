#pragma once

#include <vector>

#include "analysis/view.h"

namespace truestack {

// The frames that a question is about: all those of some functions, or those on one line.
class Target {
 public:
  static Target functions(const Symbols& symbols, const std::vector<FunctionId>& functions);
  // The file may be given by the end of its path.
  static Target line(const Symbols& symbols, std::string_view file, int32_t line);

  bool has(FrameId frame) const { return frames_[frame.index] != 0; }
  bool empty() const;

 private:
  std::vector<uint8_t> frames_;
};

struct HeavyPath {
  uint32_t row = 0;  // the target's row; its ancestors are the path
  Amounts amounts;
  bool several_lines = false;  // the path stands for other lines of the target too
};

struct HeavyPaths {
  std::vector<HeavyPath> heaviest;
  size_t count = 0;
  double total = 0;
};

// The paths that reach the target, up to where they first do so: their weights add up to the target's total.
HeavyPaths find_heaviest_paths(const PathTree& paths, const Target& target, size_t limit);

}  // namespace truestack
