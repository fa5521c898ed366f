// What a tree can promise about a node: whether it is exact, its bounds, and its call count.

#include <algorithm>
#include <cmath>

#include "analysis/tree.h"

namespace truestack {
namespace {

bool same_time(double a, double b) { return std::abs(a - b) <= 0.5 + 1e-9 * b; }

}  // namespace

// Near its root, a tree of one function or of the inverted profile shows figures that the file states
// outright.
bool Tree::graph_confirms(const Node& parent, const Node& child) const {
  if (!graph_ || spec_.kind == TreeSpec::Kind::kCalls) return false;
  const FunctionId function = symbols_[child.label].function;
  const GraphFacts::FunctionFacts& facts = (*graph_)[function];
  if (!facts.tally) return false;
  const bool by_self = spec_.kind == TreeSpec::Kind::kInverted;
  const auto agrees = [&](double self, double total) {
    return same_time(child.total.weight, by_self ? self : total) &&
           (spec_.upward() || same_time(child.self.weight, self));
  };
  if (parent.depth == 0)
    return (by_self || !facts.total_is_upper_bound) && agrees(facts.tally->self, facts.total);
  if (parent.evidence.estimated()) return false;

  const FunctionId nearer = symbols_[parent.label].function;
  const GraphFacts::FunctionFacts& nearer_facts = (*graph_)[nearer];
  const CallTally* edge = spec_.upward() ? graph_->edge(function, nearer) : graph_->edge(nearer, function);
  if (!edge || !nearer_facts.tally) return false;
  const bool recursive = nearer_facts.tally->calls != nearer_facts.tally->primitive_calls;
  if (parent.depth == 1 && (by_self || !recursive) && edge->total >= 0)
    return agrees(edge->self, edge->total);
  // All calls of a function that has one caller came from there.
  return spec_.upward() && nearer_facts.callers.size() == 1 && edge->calls > 0 &&
         edge->calls == nearer_facts.tally->calls && same_time(child.total.weight, parent.total.weight);
}

void Tree::weigh_evidence(const Node& parent, Node& child) const {
  Evidence sum;
  double doubted = 0;
  double heaviest = -1;
  for (size_t i = 0; i < child.member_count; ++i) {
    const uint32_t origin = members_[child.first_member + i].origin;
    const Evidence& evidence = paths_.evidence[origin];
    sum.below += evidence.below;
    sum.above += evidence.above;
    if (child.member_count == 1) sum.calls = evidence.calls;
    if (!evidence.estimated()) continue;
    const double weight = amounts_of(origin).weight;
    doubted += weight;
    if (weight <= heaviest) continue;
    heaviest = weight;
    sum.doubt = evidence.doubt;
    sum.culprit = evidence.culprit;
  }
  child.members_exact = !sum.estimated();
  if (spec_.kind == TreeSpec::Kind::kCalls) {
    child.evidence = sum;
    return;
  }
  // Here a node sums many paths. Weight that was estimated to lie under a sibling may really belong to it.
  const bool sole_kind = parent.depth == 0 && spec_.kind != TreeSpec::Kind::kInverted;
  if ((child.members_exact && (parent.members_exact || sole_kind)) || graph_confirms(parent, child)) return;
  const double most = parent.total.weight + parent.evidence.above;
  child.evidence = {doubted, std::max(0.0, most - child.total.weight), kUnknownCount,
                    sum.estimated() || parent.depth == 0 ? sum.culprit : symbols_[parent.label].function,
                    sum.estimated() ? sum.doubt : Doubt::kSharedCaller};
}

// A count belongs to a function or to a caller-callee pair. It holds for a node only if the node has all of
// those calls.
void Tree::count_calls(const Node& parent, Node& child) const {
  const FunctionId function = symbols_[child.label].function;
  const GraphFacts::FunctionFacts& facts = (*counts_)[function];
  if (!facts.tally || child.evidence.estimated()) return;
  if (parent.depth == 0) {
    const bool recursive = facts.tally->calls != facts.tally->primitive_calls;
    child.all_calls = spec_.kind == TreeSpec::Kind::kCalls ? facts.tally->calls == 1 || facts.callers.empty()
                                                           : spec_.upward() || !recursive;
    if (child.all_calls) child.evidence.calls = counts_->calls(function);
    return;
  }
  if (!parent.all_calls) return;
  const FunctionId nearer = symbols_[parent.label].function;
  child.evidence.calls = spec_.upward() ? counts_->calls(function, nearer) : counts_->calls(nearer, function);
  child.all_calls =
      !spec_.upward() && child.evidence.calls >= 0 && child.evidence.calls == facts.tally->calls;
}

}  // namespace truestack
