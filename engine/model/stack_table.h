#pragma once

#include <vector>

#include "base/column.h"
#include "base/hash_index.h"
#include "base/ids.h"

namespace truestack {

// Distinct stacks, each a parent and one more frame. Parents come before their children.
//
// Most rows directly follow their parent, because a new stack is added a frame at a time. Those are found
// by looking at the next row, and only the rest are hashed: far fewer cache misses, and a far smaller index.
class StackTable {
 public:
  struct Row {
    StackId parent;
    FrameId frame;
  };

  // No parent makes a root.
  [[gnu::always_inline]] StackId add(StackId parent, FrameId frame) {
    const uint32_t next = parent.index + 1;
    if (next < rows_.size()) return holds(next, parent, frame) ? StackId(next) : add_branch(parent, frame);
    rows_.push_back({parent, frame});
    return StackId(next);
  }

  // Adds another table's stacks with their frames renumbered, and returns the new id of each.
  // A frame that maps to no id is left out.
  std::vector<StackId> import_all(const StackTable& from, const std::vector<FrameId>& frames);
  // Lowers the frames from `limit` up to `limit`, and returns how many there were.
  size_t clamp_frames(FrameId limit);
  // Renumbers the frames where they are. No two may map to the same id, and nothing can be added after it.
  void renumber_frames(const std::vector<FrameId>& frames);

  const Row& operator[](StackId id) const { return rows_[id.index]; }
  size_t size() const { return rows_.size(); }
  size_t bytes() const { return rows_.bytes() + index_.bytes(); }

 private:
  bool holds(uint32_t row, StackId parent, FrameId frame) const {
    return rows_[row].frame == frame && rows_[row].parent == parent;
  }
  StackId add_branch(StackId parent, FrameId frame);

  Column<Row> rows_;
  HashIndex index_;
};

}  // namespace truestack
