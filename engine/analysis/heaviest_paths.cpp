#include "analysis/heaviest_paths.h"

#include <algorithm>

#include "analysis/path_matching.h"

namespace truestack {

Target Target::functions(const Symbols& symbols, const std::vector<FunctionId>& functions) {
  Target target;
  target.frames_.resize(symbols.frame_count());
  for (const FunctionId function : functions) target.frames_[symbols[function].plain_frame.index] = 1;
  for (size_t frame = 0; frame < target.frames_.size(); ++frame) {
    target.frames_[frame] = target.has(symbols[symbols[FrameId(frame)].function].plain_frame);
  }
  return target;
}

Target Target::line(const Symbols& symbols, std::string_view file, int32_t line) {
  const bool known = static_cast<bool>(symbols.find_string(file));
  Target target;
  target.frames_.resize(symbols.frame_count());
  for (size_t row = 0; row < target.frames_.size(); ++row) {
    const Frame& frame = symbols[FrameId(row)];
    if (frame.line != line || line <= 0) continue;
    target.frames_[row] =
        known ? symbols.file(frame.function) == file : is_same_file(symbols.file(frame.function), file);
  }
  return target;
}

bool Target::empty() const { return std::find(frames_.begin(), frames_.end(), 1) == frames_.end(); }

HeavyPaths find_heaviest_paths(const PathTree& paths, const Target& target, size_t limit) {
  HeavyPaths found;
  std::vector<HeavyPath>& all = found.heaviest;
  KeyIndex by_caller;
  for (uint32_t row = 1; row < paths.size();) {
    if (!target.has(paths.frame[row])) {
      ++row;
      continue;
    }
    const uint32_t index = by_caller.intern(pair_key(paths.parent[row], paths.function[row].index));
    if (index == all.size()) all.push_back({row});
    HeavyPath& path = all[index];
    path.several_lines |= path.row != row;
    path.amounts += paths.total[row];
    found.total += paths.total.weight(row);
    row = paths.end[row];
  }
  found.count = all.size();
  const auto kept = all.begin() + static_cast<ptrdiff_t>(std::min(limit, all.size()));
  std::partial_sort(all.begin(), kept, all.end(), [](const HeavyPath& a, const HeavyPath& b) {
    return a.amounts.weight != b.amounts.weight ? a.amounts.weight > b.amounts.weight : a.row < b.row;
  });
  all.erase(kept, all.end());
  return found;
}

}  // namespace truestack
