#include <cmath>
#include <queue>
#include <utility>

#include "analysis/graph/draft.h"
#include "analysis/graph/stock.h"

namespace truestack::graph {
namespace {

constexpr size_t kSpareNodes = 280'000;
// Limits on the calls that time makes round a cycle since it last met a new arc.
constexpr Index kMostRepeats = 400;
constexpr Index kMostCrumbRepeats = 4;
constexpr int kAncestorsChecked = 128;
constexpr Index kOutletsSearched = 64;
constexpr size_t kSmallCycle = 8;

class Grower {
 public:
  Grower(const ArcGraph& graph, const Flow& flow, const Routes& routes)
      : graph_(graph),
        flow_(flow),
        grains_(routes.grain),
        node_limit_(kSpareNodes + graph.arcs.size()),
        nodes_made_(graph.arcs.size()),
        visited_(graph.arcs.size()),
        last_below_(graph.arcs.size(), kNoIndex) {
    stocks_.reserve(graph.arcs.size());
    for (Index arc = 0; arc < graph.arcs.size(); ++arc) {
      stocks_.emplace_back(graph, flow, routes, arc);
      if (graph.arcs[arc].caller != kNoIndex) continue;
      draft_.push_back({.arc = arc, .vertex = graph.arcs[arc].callee, .unplaced = flow.through[arc]});
    }
  }

  Draft run() {
    enqueue_from(0);
    while (!waiting_.empty()) {
      const Index node = waiting_.top().second;
      waiting_.pop();
      const auto first_child = static_cast<Index>(draft_.size());
      expand(node);
      enqueue_from(first_child);
    }
    return std::move(draft_);
  }

 private:
  Stock& stock() { return stocks_[draft_[node_].arc]; }
  double& unplaced() { return draft_[node_].unplaced; }
  Index component_of(Index node) const { return graph_.components.of_vertex[draft_[node].vertex]; }

  // Heavy nodes choose first. Leaves have nothing to choose.
  [[gnu::noinline]] void enqueue_from(Index first) {
    repeats_.resize(draft_.size());
    for (Index node = first; node < draft_.size(); ++node) {
      if (stocks_[draft_[node].arc].outlets.empty()) {
        expand(node);
      } else {
        waiting_.emplace(draft_[node].unplaced, node);
      }
    }
  }

  [[gnu::noinline]] void expand(Index node) {
    node_ = node;
    const Index arc = draft_[node].arc;
    const Index parent = draft_[node].parent;
    const double time = unplaced();
    const double in_stock = stock().self + stock().onward;
    const bool first_visit = !visited_[arc];
    visited_[arc] = true;
    const bool repeated = !first_visit && component_of(node) == component_of(parent);
    const Index repeats = repeats_[node] = repeated ? repeats_[parent] + 1 : 0;

    // By shares alone, time would circle on in a long thin tail, deeper than any real stack.
    const bool crumb = time < grains_[arc] / 16 && repeats > kMostCrumbRepeats;
    const bool small_cycle = graph_.components.members[component_of(node)].size() <= kSmallCycle;
    deep_enough_ = small_cycle && repeats > 2.5 * flow_.depth[arc];
    const Index most_repeats = kMostRepeats / (crumb ? 2 : 1) / (small_cycle ? 4 : 1);
    // A waiting node may yet need a remainder and an entry under it.
    const bool has_room = draft_.size() + 2 * (waiting_.size() + unfinished_) < node_limit_;
    const bool goes_on = (first_visit && time >= in_stock) || (has_room && repeats < most_repeats);

    if (!first_visit && stock().has_once_only) mark_ancestors();
    if (time >= in_stock || crumb) {
      keep(time);
    } else if (!goes_on || !give_fitting_outlet()) {
      keep(std::round(time * (stock().self / in_stock)));
    }
    if (goes_on) give_lumps(give_shares());
    if (unplaced() > 0) ++unfinished_;
  }

  void mark_ancestors() {
    Index above = node_;
    for (int step = 0; step < kAncestorsChecked && above != kNoIndex; ++step, above = draft_[above].parent) {
      last_below_[draft_[above].arc] = node_;
    }
  }

  bool has_child_from(const Outlet& outlet) const {
    return outlet.child != kNoIndex && draft_[outlet.child].parent == node_;
  }

  // Whether to avoid an outlet while anything else is in stock.
  bool is_barred(const Outlet& outlet) const {
    if (!outlet.circles || has_child_from(outlet)) return false;
    const Arc& arc = graph_.arcs[outlet.arc];
    return deep_enough_ || (outlet.once_only && last_below_[outlet.arc] == node_) ||
           (arc.caller == arc.callee && nodes_made_[outlet.arc] == arc.calls);
  }

  // Behind a chain of thin wrappers, a node that weighs almost exactly as much as one callee called that one.
  bool give_fitting_outlet() {
    const double time = unplaced();
    const double window = 4 * stock().first_self;
    if (window > time / 4 || graph_.vertices[draft_[node_].vertex].on_cycle) return false;
    Index best = kNoIndex;
    double least_gap = window;
    for (Index position = 0; position < std::min(stock().end(), kOutletsSearched); ++position) {
      const Outlet& outlet = stock().outlets[position];
      const double gap = std::abs(time - outlet.left);
      if (outlet.child != kNoIndex || gap > least_gap) continue;
      best = position;
      least_gap = gap;
    }
    if (best == kNoIndex || stock().end() < 2) return false;
    give(best, time);
    keep(unplaced());
    return true;
  }

  // Gives each outlet its proportional share, while that is worth a path. Returns the first that got none.
  Index give_shares() {
    const double time = unplaced();
    const double onward = stock().onward;
    Index position = stock().first_open(0);
    for (; position < stock().end() && unplaced() > 0; position = stock().first_open(position + 1)) {
      const Outlet& outlet = stock().outlets[position];
      // Time that comes back through a once-only arc cannot use it again, so this node takes more of it.
      const double rivals = onward - (outlet.once_only ? outlet.left * stock().return_rate : 0);
      const double share = time >= rivals ? outlet.left : std::round(outlet.left * (time / rivals));
      if (share < std::min(outlet.grain, outlet.left)) break;
      if (!is_barred(outlet)) give(position, share);
    }
    return position;
  }

  // Hands out the rest a grain at a time, so that over all nodes each outlet still gets its due.
  void give_lumps(Index first_small) {
    constexpr int kPatience = 4;
    for (int refusals = 0; unplaced() > 0;) {
      const Index position = stock().pick(refusals < kPatience / 2 ? first_small : 0);
      if (position == stock().end()) return keep(unplaced());
      const Outlet& outlet = stock().outlets[position];
      if (is_barred(outlet) && ++refusals <= kPatience) {
        if (refusals == kPatience) give_to_any_unbarred();
        continue;
      }
      const double lump =
          has_child_from(outlet) ? std::max(outlet.grain, std::floor(unplaced() / 8)) : outlet.grain;
      give(position, std::min(unplaced(), outlet.left) < 1.5 * lump ? unplaced() : lump);
    }
  }

  void give_to_any_unbarred() {
    keep(unplaced());
    Index position = stock().first_open(0);
    for (Index tried = 0; tried < kOutletsSearched && position < stock().end(); ++tried) {
      if (!is_barred(stock().outlets[position])) give(position, unplaced());
      position = stock().first_open(position + 1);
    }
  }

  void keep(double time) {
    time = std::min(time, stock().self);
    stock().self -= time;
    draft_[node_].self += time;
    unplaced() -= time;
  }

  void give(Index position, double time) {
    Outlet& outlet = stock().outlets[position];
    time = std::min({time, outlet.left, unplaced()});
    if (time <= 0) return;
    if (!has_child_from(outlet)) {
      outlet.child = static_cast<Index>(draft_.size());
      draft_.push_back({.parent = node_, .arc = outlet.arc, .vertex = graph_.arcs[outlet.arc].callee});
      ++nodes_made_[outlet.arc];
    }
    draft_[outlet.child].unplaced += time;
    unplaced() -= time;
    stock().take(position, time);
  }

  const ArcGraph& graph_;
  const Flow& flow_;
  const std::vector<double>& grains_;
  size_t node_limit_;

  // By arc.
  std::vector<Stock> stocks_;
  std::vector<int64_t> nodes_made_;
  std::vector<bool> visited_;
  Indices last_below_;  // the last node that was found to have the arc on its path

  Draft draft_;
  Indices repeats_;  // by node
  std::priority_queue<std::pair<double, Index>> waiting_;
  size_t unfinished_ = 0;

  Index node_ = kNoIndex;  // the one being expanded
  bool deep_enough_ = false;
};

}  // namespace

Draft grow_tree(const ArcGraph& graph, const Flow& flow, const Routes& routes) {
  return Grower(graph, flow, routes).run();
}

}  // namespace truestack::graph
