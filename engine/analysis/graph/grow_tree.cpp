#include <cmath>
#include <queue>
#include <utility>

#include "analysis/graph/draft.h"

namespace truestack::graph {
namespace {

constexpr size_t kSpareNodes = 280'000;
// Time that has made this many calls round a cycle since it last met a new arc is not followed further.
constexpr Index kMostRepeatedCalls = 160;

struct Outlet {
  Index arc = kNoIndex;
  double left = 0;
  double grain = 0;
  double sum_before = 0;   // of the first stock of the outlets before it
  Index next_open = 0;     // its own position while it has stock, then a later one
  Index child = kNoIndex;  // the last node made from it
};

// What is still to be placed under the nodes of one arc.
struct Stock {
  double self = 0;
  double onward = 0;
  double first_onward = 0;
  std::vector<Outlet> outlets;  // most grains first
  size_t open_end = 0;          // the outlets from here on are empty
  double phase = 0;
  bool visited = false;

  Index first_open(Index from) {
    Index found = from;
    while (found < outlets.size() && outlets[found].next_open != found) found = outlets[found].next_open;
    while (from != found) from = std::exchange(outlets[from].next_open, found);
    return found;
  }
};

Stock make_stock(double self, const std::vector<Route>& routes, const std::vector<double>& grain) {
  Stock stock{.self = self};
  for (const Route& route : routes) stock.outlets.push_back({route.arc, route.time, grain[route.arc]});
  std::stable_sort(stock.outlets.begin(), stock.outlets.end(), [](const Outlet& a, const Outlet& b) {
    return std::pair(a.left / a.grain, a.left) > std::pair(b.left / b.grain, b.left);
  });
  for (Outlet& outlet : stock.outlets) {
    outlet.sum_before = stock.onward;
    outlet.next_open = static_cast<Index>(stock.open_end++);
    stock.onward += outlet.left;
  }
  stock.first_onward = stock.onward;
  return stock;
}

class Grower {
 public:
  Grower(const ArcGraph& graph, const Flow& flow, const Routes& routes)
      : graph_(graph), flow_(flow), routes_(routes), node_limit_(kSpareNodes + graph.arcs.size()) {
    for (Index arc = 0; arc < graph.arcs.size(); ++arc) {
      stocks_.push_back(make_stock(graph.arcs[arc].self, routes.from[arc], routes.grain));
    }
  }

  Draft run() {
    for (Index arc = 0; arc < graph_.arcs.size(); ++arc) {
      if (graph_.arcs[arc].caller != kNoIndex) continue;
      draft_.push_back({.arc = arc, .vertex = graph_.arcs[arc].callee, .unplaced = flow_.through[arc]});
    }
    enqueue_from(0);
    while (!crumbs_.empty() || !waiting_.empty()) {
      const bool crumb = !crumbs_.empty();
      const Index node = crumb ? crumbs_.back() : waiting_.top().second;
      crumb ? crumbs_.pop_back() : waiting_.pop();
      const auto first_child = static_cast<Index>(draft_.size());
      expand(node, crumb);
      enqueue_from(first_child);
    }
    return std::move(draft_);
  }

 private:
  // Heavy nodes choose first. A crumb, which is far too light for the long path ahead of it, goes at once and
  // ends as self time while there is some in stock.
  void enqueue_from(Index first) {
    repeated_calls_.resize(draft_.size());
    for (Index node = first; node < draft_.size(); ++node) {
      const Index arc = draft_[node].arc;
      const double time = draft_[node].unplaced;
      const bool is_crumb =
          flow_.depth[arc] > 3 && time < routes_.grain[arc] / 8 && time < flow_.through[arc] / 16;
      if (stocks_[arc].outlets.empty() || is_crumb) {
        crumbs_.push_back(node);
      } else {
        waiting_.emplace(time, node);
      }
    }
  }

  void expand(Index node, bool crumb) {
    Stock& stock = stocks_[draft_[node].arc];
    const double time = draft_[node].unplaced;
    const bool takes_all = time >= stock.self + stock.onward;
    const bool first_visit = !std::exchange(stock.visited, true);
    // A waiting node may yet need a remainder and an entry under it.
    const bool out_of_room =
        draft_.size() + 2 * (waiting_.size() + crumbs_.size() + unfinished_) > node_limit_;
    double self = std::min(time, stock.self);
    if (!takes_all && !crumb)
      self = std::min(self, std::round(time * (stock.self / (stock.self + stock.onward))));
    stock.self -= self;
    draft_[node].self = self;
    draft_[node].unplaced -= self;
    const Index parent = draft_[node].parent;
    const bool on_cycle = graph_.vertices[draft_[node].vertex].on_cycle;
    repeated_calls_[node] = first_visit || !on_cycle ? 0 : repeated_calls_[parent] + 1;
    if ((!out_of_room && repeated_calls_[node] < kMostRepeatedCalls) || (takes_all && first_visit)) {
      const Index first_small = give_shares(node, stock);
      give_lumps(node, stock, first_small, crumb);
    }
    if (draft_[node].unplaced > 0) ++unfinished_;
  }

  // Gives each outlet its proportional share, while that is worth a path. Returns the first that got none.
  Index give_shares(Index node, Stock& stock) {
    const double fraction = std::min(1.0, draft_[node].unplaced / std::max(1.0, stock.onward));
    Index position = stock.first_open(0);
    for (; position < stock.outlets.size(); position = stock.first_open(position + 1)) {
      const Outlet& outlet = stock.outlets[position];
      const double share = std::round(outlet.left * fraction);
      if (fraction < 1 && share < outlet.grain) break;
      give(node, stock, position, share);
    }
    return position;
  }

  // Hands out the rest a grain at a time, so that over all nodes each outlet still gets its due.
  void give_lumps(Index node, Stock& stock, Index first_small, bool crumb) {
    // An outlet with a single grain is likeliest under the heaviest node, which comes first.
    double allowance = crumb ? 0 : draft_[node].unplaced * 0.5;
    for (; stock.open_end > first_small; --stock.open_end) {
      const Outlet& last = stock.outlets[stock.open_end - 1];
      if (last.left > last.grain || last.left > allowance) break;
      allowance -= last.left;
      give(node, stock, static_cast<Index>(stock.open_end - 1), last.left);
    }
    while (draft_[node].unplaced > 0) {
      const Index position = pick_outlet(stock, first_small);
      if (position == stock.outlets.size()) return;
      const double rest = draft_[node].unplaced;
      const Outlet& outlet = stock.outlets[position];
      const bool again = outlet.child != kNoIndex && draft_[outlet.child].parent == node;
      const double lump = again ? std::max(outlet.grain, std::floor(rest / 8)) : outlet.grain;
      give(node, stock, position, std::min(rest, outlet.left) < 1.5 * lump ? rest : lump);
    }
  }

  // Steps through the outlets by the golden ratio, which visits each in proportion to its stock.
  static Index pick_outlet(Stock& stock, Index first) {
    if (stock.first_open(first) == stock.outlets.size()) first = stock.first_open(0);
    if (first == stock.outlets.size()) return first;
    const double start = stock.outlets[first].sum_before;
    const double point = start + stock.phase * (stock.first_onward - start);
    stock.phase += 0.6180339887498949;
    stock.phase -= std::floor(stock.phase);
    const auto after = std::partition_point(stock.outlets.begin() + first + 1, stock.outlets.end(),
                                            [&](const Outlet& outlet) { return outlet.sum_before <= point; });
    const Index found = stock.first_open(static_cast<Index>(after - stock.outlets.begin() - 1));
    return found < stock.outlets.size() ? found : stock.first_open(first);
  }

  void give(Index node, Stock& stock, Index position, double time) {
    Outlet& outlet = stock.outlets[position];
    time = std::min({time, outlet.left, draft_[node].unplaced});
    if (time <= 0) return;
    if (outlet.child == kNoIndex || draft_[outlet.child].parent != node) {
      outlet.child = static_cast<Index>(draft_.size());
      draft_.push_back({.parent = node, .arc = outlet.arc, .vertex = graph_.arcs[outlet.arc].callee});
    }
    draft_[outlet.child].unplaced += time;
    draft_[node].unplaced -= time;
    stock.onward -= time;
    outlet.left -= time;
    if (outlet.left <= 0) outlet.next_open = position + 1;
  }

  const ArcGraph& graph_;
  const Flow& flow_;
  const Routes& routes_;
  size_t node_limit_;
  size_t unfinished_ = 0;
  std::vector<Stock> stocks_;
  Draft draft_;
  Indices repeated_calls_;  // by node
  Indices crumbs_;
  std::priority_queue<std::pair<double, Index>> waiting_;
};

}  // namespace

Draft grow_tree(const ArcGraph& graph, const Flow& flow, const Routes& routes) {
  return Grower(graph, flow, routes).run();
}

}  // namespace truestack::graph
