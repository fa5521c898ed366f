#include "model/stack_table.h"

namespace truestack {

StackId StackTable::add_branch(StackId parent, FrameId frame) {
  const uint32_t row = index_.find_or_add(hash_word(pair_key(parent.index, frame.index)), size(),
                                          [&](uint32_t other) { return holds(other, parent, frame); });
  if (row == size()) rows_.push_back({parent, frame});
  return StackId(row);
}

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
