#include "analysis/filters.h"

#include <algorithm>

namespace truestack {
namespace {

// Moves each row of a tree to where the filters put it: under its own frame, or into an ancestor.
class PathRewriter {
 public:
  PathRewriter(const PathTree& paths, const Filters& filters, const Subject& subject)
      : paths_(paths),
        filters_(filters),
        symbols_(subject.symbols()),
        builder_(!paths.evidence.empty(), paths.size()),
        marks_(symbols_.function_count()),
        places_(paths.size()) {
    for (size_t row = 0; row < marks_.size(); ++row)
      marks_[row].library = filters.only_mine && subject.traits(FunctionId(row)).library;
    for (const FunctionId id : filters.hidden) marks_[id.index].hidden = true;
    for (const FunctionId id : filters.unfolded) marks_[id.index].unfolded = true;
    places_[0].outside_focus = static_cast<bool>(filters.focus);
  }

  PathTree rewrite() {
    std::vector<StackId> owners(paths_.size());
    for (uint32_t row = 1; row < paths_.size(); ++row) {
      Place& place = places_[row] = place_of(row);
      const Amounts self = paths_.self[row];
      if (place.outside_focus || self.extent() == 0) continue;
      owners[row] = place.stack ? place.stack : builder_.add({}, symbols_[Symbols::kHiddenCalls].plain_frame);
      builder_.weights.self.add(owners[row].index, self);
    }
    if (!paths_.evidence.empty()) spread_doubt();
    PathTree result = builder_.finish(symbols_);
    if (!paths_.evidence.empty()) widen_bounds(result);
    std::vector<uint32_t> rows = paths_.row_of_stack;
    for (uint32_t& row : rows) row = owners[row] ? result.row_of_stack[owners[row].index] : 0;
    result.row_of_stack = std::move(rows);
    return result;
  }

 private:
  struct Marks {
    bool library = false;
    bool hidden = false;
    bool unfolded = false;
  };
  enum class Run : uint8_t { kNone, kFolding, kUnfolded };
  struct Place {
    StackId stack;
    Run library_run = Run::kNone;
    bool outside_focus = false;
    bool collapsed = false;
  };

  Place place_of(uint32_t row) {
    const FunctionId function = paths_.function[row];
    const Marks marks = marks_[function.index];
    Place place = places_[paths_.parent[row]];
    place.collapsed = false;
    if (place.outside_focus && function != filters_.focus) return place;
    place.outside_focus = false;
    // A remainder inside a library belongs to it.
    const bool folds =
        marks.library || (place.library_run != Run::kNone && function == Symbols::kSmallerCalls);
    if (marks.hidden) return place;
    if (folds && place.library_run == Run::kFolding) {
      builder_.weights.folded[place.stack.index] = true;
      return place;
    }
    if (!folds || place.library_run == Run::kNone)
      place.library_run = !folds ? Run::kNone : marks.unfolded ? Run::kUnfolded : Run::kFolding;
    if (filters_.collapse_recursion && !(paths_.flags[row] & PathTree::kOutermost))
      return_to_earlier_call(place, function);
    // A folded frame's line would be taken for the one that called the next frame shown.
    place.stack = builder_.add(
        place.stack, place.library_run == Run::kFolding ? symbols_[function].plain_frame : paths_.frame[row]);
    return place;
  }

  void return_to_earlier_call(Place& place, FunctionId function) const {
    constexpr int kLongestCycle = 1000;
    StackId stack = place.stack;
    for (int steps = 0; stack && steps < kLongestCycle; ++steps) {
      const auto [parent, frame] = builder_.stacks()[stack];
      if (symbols_[frame].function == function) {
        place.stack = parent;
        place.collapsed = true;
        return;
      }
      stack = parent;
    }
  }

  // An estimated row may have been rewritten onto any path below where its parent went, so no such path is
  // exact any more. Only a focus leaves exact rows as they are, if every call of its function is exact.
  void spread_doubt() {
    const StackTable& stacks = builder_.stacks();
    std::vector<Evidence>& evidence = builder_.weights.evidence;
    const bool merges = filters_.only_mine || !filters_.hidden.empty() || filters_.collapse_recursion;
    std::vector<uint8_t> taints_below(stacks.size());
    const Evidence* taints_all = nullptr;
    for (uint32_t row = 1; row < paths_.size(); ++row) {
      const Place& place = places_[row];
      if (!paths_.estimated(row) || place.outside_focus) continue;
      const Evidence doubt{.culprit = paths_.evidence[row].culprit, .doubt = paths_.evidence[row].doubt};
      if (place.stack && !evidence[place.stack.index].estimated()) evidence[place.stack.index] = doubt;
      const StackId parent = places_[paths_.parent[row]].stack;
      if (!parent && (merges || filters_.focus) && !taints_all) taints_all = &paths_.evidence[row];
      if (place.collapsed) taints_below[place.stack.index] = true;
      if (!parent || !merges || taints_below[parent.index]) continue;
      taints_below[parent.index] = true;
      if (!evidence[parent.index].estimated()) evidence[parent.index] = doubt;
    }
    for (size_t stack = 0; stack < stacks.size(); ++stack) {
      const StackId parent = stacks[StackId(stack)].parent;
      const Evidence* cause = parent && taints_below[parent.index] ? &evidence[parent.index] : taints_all;
      taints_below[stack] |= cause != nullptr;
      if (cause && !evidence[stack].estimated())
        evidence[stack] = {.culprit = cause->culprit, .doubt = cause->doubt};
    }
  }

  // All that is still sure of an estimated row is that it lies within its nearest exact ancestor.
  void widen_bounds(PathTree& tree) const {
    tree.evidence.resize(tree.size());
    for (uint32_t row = 1; row < tree.size(); ++row) {
      if (!tree.estimated(row)) continue;
      const uint32_t parent = tree.parent[row];
      const double most =
          parent == 0 ? paths_.total.weight(0) : tree.total.weight(parent) + tree.evidence[parent].above;
      tree.evidence[row].below = tree.total.weight(row);
      tree.evidence[row].above = std::max(0.0, most - tree.total.weight(row));
    }
  }

  const PathTree& paths_;
  const Filters& filters_;
  const Symbols& symbols_;
  PathTreeBuilder builder_;
  std::vector<Marks> marks_;
  std::vector<Place> places_;
};

// An exact row's estimated children become one remainder. Its weight is sure: it is what they leave.
PathTree without_estimates(const PathTree& paths, const Symbols& symbols) {
  PathTreeBuilder builder(true, 0);
  std::vector<StackId> places(paths.size());
  for (uint32_t row = 1; row < paths.size();) {
    const bool estimated = paths.estimated(row);
    const FrameId frame = estimated ? symbols[Symbols::kEstimatedCalls].plain_frame : paths.frame[row];
    const uint32_t stack = (places[row] = builder.add(places[paths.parent[row]], frame)).index;
    builder.weights.self.add(stack, estimated ? paths.total[row] : paths.self[row]);
    builder.weights.evidence[stack] =
        estimated ? Evidence{.culprit = paths.evidence[row].culprit, .doubt = paths.evidence[row].doubt}
                  : paths.evidence[row];
    builder.weights.folded[stack] = !estimated && (paths.flags[row] & PathTree::kFolded);
    row = estimated ? paths.end[row] : row + 1;
  }
  return builder.finish(symbols);
}

}  // namespace

PathTree apply_filters(const PathTree& paths, const Filters& filters, const Subject& subject) {
  if (!filters.hide_estimates || paths.evidence.empty())
    return PathRewriter(paths, filters, subject).rewrite();
  if (!filters.rewrites_paths()) return without_estimates(paths, subject.symbols());
  return without_estimates(PathRewriter(paths, filters, subject).rewrite(), subject.symbols());
}

}  // namespace truestack
