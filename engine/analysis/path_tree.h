#pragma once

#include <vector>

#include "analysis/graph/solver.h"
#include "model/stack_table.h"
#include "model/symbols.h"

namespace truestack {

// The weights that travel together through every tree and table.
struct Amounts {
  double weight = 0;
  double waiting = 0;  // the part of `weight` spent waiting
  double before = 0;   // the baseline's weight, when comparing

  // A box is this wide, so that what has vanished still shows in a comparison.
  double extent() const { return weight + before; }
  Amounts& operator+=(const Amounts& other) {
    weight += other.weight;
    waiting += other.waiting;
    before += other.before;
    return *this;
  }
};

// One Amounts for each row. `waiting` and `before` take no memory until they are used.
class AmountColumns {
 public:
  size_t size() const { return weight_.size(); }
  void resize(size_t rows) {
    weight_.resize(rows);
    if (!waiting_.empty()) waiting_.resize(rows);
    if (!before_.empty()) before_.resize(rows);
  }
  Amounts operator[](size_t row) const {
    return {weight_[row], waiting_.empty() ? 0 : waiting_[row], before_.empty() ? 0 : before_[row]};
  }
  double weight(size_t row) const { return weight_[row]; }
  [[gnu::always_inline]] void add(size_t row, const Amounts& amounts) {
    weight_[row] += amounts.weight;
    if (amounts.waiting != 0) filled(waiting_)[row] += amounts.waiting;
    if (amounts.before != 0) filled(before_)[row] += amounts.before;
  }

 private:
  [[gnu::noinline]] std::vector<double>& filled(std::vector<double>& column) {
    if (column.empty()) column.resize(size());
    return column;
  }

  std::vector<double> weight_, waiting_, before_;
};

// How sure a row rebuilt from a call graph is. The true total lies within total - below and total + above.
struct Evidence {
  double below = 0;
  double above = 0;
  int64_t calls = kUnknownCount;
  FunctionId culprit;
  Doubt doubt = Doubt::kNone;
  bool estimated() const { return doubt != Doubt::kNone; }
};

// Every distinct path of frames that has weight, in preorder, so that a subtree is the rows [row, end[row]).
// All trees, tables and exports are derived from it.
//
//   row  frame    parent  end
//   0    (root)   0       5
//   1    main:3   0       4
//   2      load:8 1       3
//   3      load:9 1       4
//   4    main:4   0       5
struct PathTree {
  // No ancestor has the same function. Summing over these rows counts recursion once.
  static constexpr uint8_t kOutermost = 1;
  static constexpr uint8_t kFolded = 2;

  std::vector<uint32_t> parent, end;
  std::vector<FrameId> frame;
  std::vector<FunctionId> function;
  std::vector<uint8_t> flags;
  AmountColumns self, total;
  std::vector<Evidence> evidence;  // empty unless there is a call graph
  // For each stack that the tree was made from, the row that has its weight; 0 if it was left out.
  std::vector<uint32_t> row_of_stack;

  uint32_t size() const { return static_cast<uint32_t>(parent.size()); }
  bool estimated(uint32_t row) const { return !evidence.empty() && evidence[row].estimated(); }
  bool is_outermost(uint32_t row, FunctionId of) const {
    return function[row] == of && (flags[row] & kOutermost);
  }
};

// Per stack of a StackTable. `evidence` and `folded` may be empty.
struct StackWeights {
  AmountColumns self;
  std::vector<Evidence> evidence;
  std::vector<uint8_t> folded;
};

// Stacks with no weight are left out, unless they have evidence: a call graph lists calls that took no time.
PathTree arrange_paths(const StackTable& stacks, const StackWeights& weights, const Symbols& symbols);

// Collects paths in any order, merging equal ones.
class PathTreeBuilder {
 public:
  PathTreeBuilder(bool with_evidence, size_t expected_rows) : with_evidence_(with_evidence) {
    make_room(expected_rows);
  }

  StackId add(StackId parent, FrameId frame) {
    const StackId id = stacks_.add(parent, frame);
    if (id.index == weights.self.size()) make_room(2 * weights.self.size() + 64);
    return id;
  }
  const StackTable& stacks() const { return stacks_; }
  PathTree finish(const Symbols& symbols) const { return arrange_paths(stacks_, weights, symbols); }

  StackWeights weights;

 private:
  void make_room(size_t rows);

  StackTable stacks_;
  bool with_evidence_;
};

}  // namespace truestack
