#include "model/stack_table.h"

namespace truestack {

std::vector<StackId> StackTable::import_all(const StackTable& from, const std::vector<FrameId>& frames) {
  std::vector<StackId> imported(from.size());
  for (size_t row = 0; row < from.size(); ++row) {
    const auto [old_parent, old_frame] = from.rows_[row];
    const StackId parent = old_parent ? imported[old_parent.index] : StackId();
    const FrameId frame = frames[old_frame.index];
    imported[row] = frame ? add(parent, frame) : parent;
  }
  return imported;
}

size_t StackTable::clamp_frames(FrameId limit) {
  size_t count = 0;
  for (size_t row = 0; row < size(); ++row) {
    if (rows_[row].frame < limit) continue;
    rows_[row].frame = limit;
    ++count;
  }
  return count;
}

void StackTable::renumber_frames(const std::vector<FrameId>& frames) {
  for (size_t row = 0; row < size(); ++row) rows_[row].frame = frames[rows_[row].frame.index];
  index_ = {};
}

}  // namespace truestack
