#include "analysis/graph/certify.h"

#include <cmath>
#include <tuple>
#include <utility>

namespace truestack::graph {
namespace {

// pstats drops functions that share a key with another, such as the code behind each namedtuple, so most real
// files lack a few microseconds somewhere. A node stays exact if it lacks no more than this part of its time.
constexpr double kNegligibleLoss = 1e-3;

// What is known about a path, whatever time it was drawn with.
struct PathFacts {
  bool holds_all_time = false;   // of its arc
  bool holds_all_calls = false;  // of its arc, even those that took no time
  bool has_estimated_child = false;
  Index children = 0;
  double onward_lower = 0;  // bounds on the time in its callees
  double onward_upper = 0;
};

class Certifier {
 public:
  Certifier(const ArcGraph& graph, const Proof& proof, const Clock& clock, const Draft& draft)
      : graph_(graph),
        proof_(proof),
        clock_(clock),
        draft_(draft),
        totals_(draft.size()),
        worst_arcs_(draft.size(), kNoIndex),
        facts_(draft.size()),
        column_sums_(proof.groups.size()),
        owned_sums_(graph.arcs.size()) {
    for (size_t node = draft.size(); node-- > 0;) {
      totals_[node] += draft[node].self;
      const Index parent = draft[node].parent;
      if (imbalance_under(draft[node].arc) >= imbalance_under(worst_arcs_[node]))
        worst_arcs_[node] = draft[node].arc;
      if (parent == kNoIndex) continue;
      totals_[parent] += totals_[node];
      if (imbalance_under(worst_arcs_[node]) > imbalance_under(worst_arcs_[parent]))
        worst_arcs_[parent] = worst_arcs_[node];
    }
    for (Index arc = 0; arc < graph.arcs.size(); ++arc) {
      const Placement& place = proof.placements[arc];
      if (place.column_group == kNoIndex) continue;
      if (place.owner == kNoIndex) column_sums_[place.column_group] += most_time(arc);
      if (place.owner != kNoIndex) owned_sums_[place.owner] += most_time(arc);
    }
    for (const Vertex& vertex : graph.vertices) profile_time_ += vertex.tally.self;
  }

  std::vector<SolvedNode> run() {
    nodes_.reserve(draft_.size());
    for (Index index = 0; index < draft_.size(); ++index) {
      const DraftNode& draft = draft_[index];
      SolvedNode& node = nodes_.emplace_back(SolvedNode{.parent = draft.parent, .self = draft.self});
      if (draft.vertex != kNoIndex) node.function = graph_.vertices[draft.vertex].function;
      if (draft.arc == kNoIndex) {
        node.doubt = Doubt::kTooSmall;
        node.upper = draft.parent == kNoIndex ? profile_time_ : facts_[draft.parent].onward_upper;
        if (draft.vertex != kNoIndex)
          node.upper = std::min(node.upper, graph_.vertices[draft.vertex].tally.self);
        facts_[index].onward_upper = node.upper;
      } else {
        bound(index);
        judge(index);
      }
      if (draft.parent == kNoIndex) continue;
      ++facts_[draft.parent].children;
      facts_[draft.parent].has_estimated_child |= node.doubt != Doubt::kNone;
    }
    for (Index index = 0; index < draft_.size(); ++index) {
      SolvedNode& node = nodes_[index];
      node.lower = std::min(node.lower, totals_[index]);
      node.upper = std::max(node.upper, totals_[index]);
      if (node.doubt == Doubt::kNone && !facts_[index].has_estimated_child) admit_missing_children(index);
    }
    return std::move(nodes_);
  }

 private:
  double most_time(Index index) const {
    const Arc& arc = graph_.arcs[index];
    return arc.timed ? arc.total : graph_.vertices[arc.callee].tally.total;
  }
  Group::Balance balance_under(Index arc) const {
    return proof_.groups[proof_.placements[arc].row_group].balance;
  }
  double imbalance_under(Index arc) const {
    return arc == kNoIndex ? 0 : proof_.groups[proof_.placements[arc].row_group].imbalance;
  }
  bool is_contradicted(Index arc) const {
    return graph_.mixed_threads || balance_under(arc) == Group::Balance::kContradictory;
  }

  [[gnu::noinline]] void bound(Index index) {
    const DraftNode& draft = draft_[index];
    const Arc& arc = graph_.arcs[draft.arc];
    const Placement& place = proof_.placements[draft.arc];
    SolvedNode& node = nodes_[index];
    PathFacts& facts = facts_[index];
    node.upper = most_time(draft.arc);
    if (draft.parent == kNoIndex) {
      facts.holds_all_time = facts.holds_all_calls = true;
      if (arc.timed) node.lower = arc.self;
    } else {
      const PathFacts& above = facts_[draft.parent];
      const Index row = draft_[draft.parent].arc;
      const bool owned = place.owner == row;
      const bool only_row = graph_.vertices[arc.caller].in.size() == 1;
      facts.holds_all_calls = owned && above.holds_all_calls && (only_row || clock_.fine || arc.calls == 1);
      facts.holds_all_time = owned && above.holds_all_time && (arc.total > 0 || facts.holds_all_calls);
      node.upper =
          std::min(node.upper, above.onward_upper - (above.holds_all_time && !owned ? owned_sums_[row] : 0));
      // What the other columns cannot hold must be in this one.
      const Index group = proof_.placements[row].row_group;
      const bool possible = owned || (place.owner == kNoIndex && place.column_group == group);
      if (possible && balance_under(row) == Group::Balance::kSound) {
        node.lower = above.onward_lower - (column_sums_[group] + owned_sums_[row] - most_time(draft.arc));
      }
    }
    facts.holds_all_time &= arc.measured && !is_contradicted(draft.arc);
    facts.holds_all_calls &= facts.holds_all_time;
    if (facts.holds_all_time) node.lower = node.upper = arc.total;
    if (is_contradicted(draft.arc)) {
      node.lower = 0;
      node.upper = std::max(most_time(draft.arc), totals_[index]);
    }
    node.upper = std::max(node.upper, 0.0);
    node.lower = std::clamp(node.lower, 0.0, node.upper);
    const double most_self = arc.timed ? arc.self : graph_.vertices[arc.callee].tally.self;
    facts.onward_lower = std::max(0.0, node.lower - most_self);
    facts.onward_upper =
        arc.measured && !is_contradicted(draft.arc) ? std::min(node.upper, arc.onward()) : node.upper;
  }

  [[gnu::noinline]] void judge(Index index) {
    const DraftNode& draft = draft_[index];
    const Arc& arc = graph_.arcs[draft.arc];
    SolvedNode& node = nodes_[index];
    if (facts_[index].holds_all_calls && arc.calls >= 0) node.calls = arc.calls;
    std::tie(node.doubt, node.culprit) = own_doubt(index);
    if (draft.parent == kNoIndex) return;
    // A path is uncertain for the reason that first made it so. Sums that are off say the least, so they
    // yield.
    const SolvedNode& parent = nodes_[draft.parent];
    const auto says_more = [](Doubt doubt) { return doubt != Doubt::kNone && doubt != Doubt::kInconsistent; };
    if (parent.doubt == Doubt::kNone || (says_more(node.doubt) && !says_more(parent.doubt))) return;
    node.doubt = parent.doubt;
    node.culprit = parent.culprit;
  }

  // What would be uncertain about a node if its parent were exact.
  std::pair<Doubt, FunctionId> own_doubt(Index index) const {
    const DraftNode& draft = draft_[index];
    const Arc& arc = graph_.arcs[draft.arc];
    const FunctionId callee = graph_.vertices[arc.callee].function;
    if (!arc.timed) return {Doubt::kNoEdgeTimes, callee};
    if (is_contradicted(draft.arc)) return {Doubt::kInconsistent, callee};
    if (facts_[index].holds_all_time) {
      const double slack = graph_.adds_up ? 0 : rounding_slack(8) + arc.total * kNegligibleLoss;
      const bool as_measured = std::abs(totals_[index] - arc.total) <= slack && draft.self == arc.self;
      if (as_measured) return {Doubt::kNone, {}};
      return {Doubt::kInconsistent, graph_.vertices[graph_.arcs[worst_arcs_[index]].callee].function};
    }
    if (draft.parent == kNoIndex || !arc.measured) return {Doubt::kRecursion, callee};
    const Vertex& caller = graph_.vertices[arc.caller];
    const Index row = draft_[draft.parent].arc;
    const bool owned = proof_.placements[draft.arc].owner == row && arc.total > 0;
    if (owned || is_contradicted(row)) return {Doubt::kInconsistent, caller.function};
    return {caller.is_recursive() ? Doubt::kRecursion : Doubt::kSharedCaller, caller.function};
  }

  // An exact node whose children are all exact claims that it had no others. Where the file has lost a
  // callee, or calls can take no time, an empty remainder withdraws that claim.
  void admit_missing_children(Index index) {
    const Index arc = draft_[index].arc;
    const Vertex& vertex = graph_.vertices[draft_[index].vertex];
    SolvedNode remainder{.parent = index, .culprit = vertex.function};
    if (balance_under(arc) == Group::Balance::kTimeMissing) {
      remainder.doubt = Doubt::kInconsistent;
      remainder.upper = std::max(0.0, graph_.arcs[arc].total - totals_[index]);
    } else if (!clock_.fine && vertex.tally.calls >= 0 && facts_[index].children < vertex.callees) {
      remainder.doubt = Doubt::kTooSmall;
    } else {
      return;
    }
    nodes_.push_back(remainder);
  }

  const ArcGraph& graph_;
  const Proof& proof_;
  Clock clock_;
  const Draft& draft_;
  std::vector<double> totals_;
  Indices worst_arcs_;  // by node: the arc in its subtree whose table is furthest from adding up
  std::vector<PathFacts> facts_;
  std::vector<double> column_sums_;  // by group: the most time in its columns that have no owner
  std::vector<double> owned_sums_;   // by row
  double profile_time_ = 0;
  std::vector<SolvedNode> nodes_;
};

}  // namespace

std::vector<SolvedNode> certify(const ArcGraph& graph, const Proof& proof, const Clock& clock,
                                const Draft& draft) {
  return Certifier(graph, proof, clock, draft).run();
}

}  // namespace truestack::graph
