#pragma once

#include <vector>

#include "base/column.h"
#include "model/profile_builder.h"

namespace truestack {

// Turns the open and close events of one evented profile into samples, in the file's own unit.
class SpeedscopeEvents {
 public:
  SpeedscopeEvents(ProfileBuilder& builder, Column<StackId>& stacks, Column<double>& weights,
                   Column<double>& starts)
      : builder_(builder), stacks_(stacks), weights_(weights), starts_(starts) {}

  void open(FrameId frame, double at, Position position) {
    advance(at, position);
    top_ = builder_.add_stack(top_, frame);
    if (++depth_ > limits::kStackDepth) refuse_deep_stack();
  }

  void close(FrameId frame, double at, Position position) {
    advance(at, position);
    // Looking no further keeps a file of stray closes from taking quadratic time.
    constexpr size_t kFurthestMatch = 1000;
    size_t closed = 1;
    for (StackId stack = top_; stack && closed <= kFurthestMatch; ++closed) {
      const StackTable::Row& row = builder_.profile.stacks[stack];
      stack = row.parent;
      if (row.frame != frame) continue;
      if (closed > 1) builder_.damage.add(Damage::kCloseOutOfOrder, position);
      top_ = stack;
      depth_ -= closed;
      return;
    }
    builder_.damage.add(Damage::kCloseWithoutOpen, position);
  }

  // `end_value` is often wrong, so it counts only for frames that are still open.
  void finish(double end_value) {
    if (depth_ > 0) {
      builder_.damage.add(Damage::kNeverClosed, {}, depth_);
      if (end_value > now_ && end_value <= limits::kWeight) advance(end_value, {});
    }
    top_ = {};
    depth_ = 0;
    started_ = false;
  }

 private:
  void advance(double at, Position position) {
    if (!std::exchange(started_, true)) now_ = at;
    if (at < now_) builder_.damage.add(Damage::kTimeBackwards, position);
    if (at <= now_) return;
    stacks_.push_back(top_);
    weights_.push_back(at - now_);
    starts_.push_back(now_);
    now_ = at;
  }

  ProfileBuilder& builder_;
  Column<StackId>& stacks_;
  Column<double>& weights_;
  Column<double>& starts_;
  StackId top_;
  size_t depth_ = 0;
  double now_ = 0;
  bool started_ = false;
};

}  // namespace truestack
