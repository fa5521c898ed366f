#include <gtest/gtest.h>

#include "engine/analysis/graph/true_tree.h"

namespace truestack {
namespace {

struct GraphDraft {
  CallGraph graph;

  GraphDraft& function(const CallTally& tally) {
    graph.entries.push_back({FunctionId(graph.entries.size()), tally});
    return *this;
  }
  GraphDraft& edge(uint32_t caller, uint32_t callee, const CallTally& tally,
                   int64_t samples = kUnknownCount) {
    graph.edges.push_back({FunctionId(caller), FunctionId(callee), tally, samples});
    return *this;
  }
  std::vector<SolvedNode> solve() const {
    std::vector<SolvedNode> nodes = solve_call_graph(graph);
    EXPECT_EQ(broken_invariant(graph, nodes), "");
    return nodes;
  }
};

CallTally once(double self, double total) { return {1, 1, self, total}; }
CallTally only_count(int64_t calls) { return {calls, kUnknownCount, kUnknownTime, kUnknownTime}; }

TEST(AwkwardGraph, CalleeHeavierThanItsCallerIsNotExact) {
  const auto nodes =
      GraphDraft().function(once(5e8, 1e9)).function(once(2e9, 2e9)).edge(0, 1, once(2e9, 2e9)).solve();
  ASSERT_EQ(nodes.size(), 2);
  EXPECT_EQ(nodes[1].parent, 0);
  EXPECT_EQ(nodes[0].doubt, Doubt::kInconsistent);
  EXPECT_EQ(nodes[1].doubt, Doubt::kInconsistent);
}

TEST(AwkwardGraph, LostCalleeCostsExactnessUnlessNegligible) {
  const auto with_loss = [](double lost) {
    return GraphDraft()
        .function(once(1e9, 3e9 + lost))
        .function(once(2e9, 2e9))
        .edge(0, 1, once(2e9, 2e9))
        .solve();
  };
  EXPECT_EQ(with_loss(1e7)[0].doubt, Doubt::kInconsistent);
  const auto nodes = with_loss(2'000);
  ASSERT_EQ(nodes.size(), 3);
  EXPECT_EQ(nodes[0].doubt, Doubt::kNone);
  EXPECT_EQ(nodes[2].doubt, Doubt::kInconsistent);
  EXPECT_EQ(nodes[2].upper, 2'000);
}

TEST(AwkwardGraph, EdgeWithoutCallsMeansMixedThreads) {
  GraphDraft draft;
  draft.function(once(1e6, 3e6)).function(once(2e6, 2e6)).function(once(7, 7));
  const auto nodes = draft.edge(0, 1, once(2e6, 2e6)).edge(1, 2, {}).solve();
  EXPECT_EQ(count_estimated(nodes), nodes.size());
}

TEST(AwkwardGraph, CycleWithoutARootIsEnteredAtItsHeaviestFunction) {
  GraphDraft draft;
  draft.function(once(1e6, 2e6)).function(once(2e6, 3e6));
  const auto nodes = draft.edge(0, 1, once(2e6, 3e6)).edge(1, 0, once(1e6, 2e6)).solve();
  EXPECT_EQ(nodes[0].function, FunctionId(1));
  EXPECT_EQ(node_totals(nodes)[0], 3e6);
  EXPECT_EQ(count_estimated(nodes), nodes.size());
}

TEST(AwkwardGraph, EdgesWithOnlyCountsAreFittedToTheCallersTotals) {
  GraphDraft draft;
  draft.function(once(1e6, 13e6))
      .function(once(1e6, 10e6))
      .function(once(1e6, 2e6))
      .function({2, 2, 10e6, 10e6});
  draft.edge(0, 1, only_count(1))
      .edge(0, 2, only_count(1))
      .edge(1, 3, only_count(1))
      .edge(2, 3, only_count(1));
  const auto nodes = draft.solve();
  ASSERT_EQ(nodes.size(), 5);
  for (const SolvedNode& node : nodes) {
    const bool shared = node.function == FunctionId(3);
    EXPECT_EQ(node.doubt, shared ? Doubt::kNoEdgeTimes : Doubt::kNone);
    if (!shared) continue;
    EXPECT_NEAR(node.self, nodes[node.parent].function == FunctionId(1) ? 9e6 : 1e6, 1e3);
  }
}

TEST(AwkwardGraph, SamplesOnEdgesAreNotCalls) {
  GraphDraft draft;
  draft.function({kUnknownCount, kUnknownCount, 1e6, 4e6}).function({kUnknownCount, kUnknownCount, 3e6, 3e6});
  const auto nodes = draft.edge(0, 1, only_count(kUnknownCount), 3).solve();
  ASSERT_EQ(nodes.size(), 2);
  EXPECT_EQ(nodes[1].calls, kUnknownCount);
  EXPECT_EQ(nodes[1].doubt, Doubt::kNoEdgeTimes);
}

TEST(AwkwardGraph, TotalsAddedAtEveryLevelDoNotInflateTheTree) {
  const auto sampled = [](double self, double total) {
    return CallTally{kUnknownCount, kUnknownCount, self, total};
  };
  GraphDraft draft;
  draft.function(sampled(1e6, 4e6)).function(sampled(3e6, 6e6));
  const auto nodes = draft.edge(0, 1, sampled(1e6, 3e6)).edge(1, 1, sampled(2e6, 3e6)).solve();
  EXPECT_EQ(node_totals(nodes)[0], 4e6);
  EXPECT_EQ(nodes[1].doubt, Doubt::kNone);
  EXPECT_EQ(nodes[2].doubt, Doubt::kRecursion);
}

TEST(AwkwardGraph, VeryDeepChainIsExact) {
  constexpr uint32_t kDepth = 100'000;
  GraphDraft draft;
  for (uint32_t level = 0; level < kDepth; ++level) {
    draft.function(once(1000, 1000.0 * (kDepth - level)));
    if (level > 0) draft.edge(level - 1, level, draft.graph.entries.back().tally);
  }
  const auto nodes = solve_call_graph(draft.graph);
  EXPECT_EQ(nodes.size(), kDepth);
  EXPECT_EQ(count_estimated(nodes), 0);
}

TEST(AwkwardGraph, DenseCyclesStayWithinTheNodeLimit) {
  constexpr uint32_t kFunctions = 120;
  GraphDraft draft;
  for (uint32_t callee = 0; callee < kFunctions; ++callee) {
    const double self = 1e6 + 7919 * callee;
    draft.function({1000 * kFunctions, 10, self * kFunctions, 1e10});
    for (uint32_t caller = 0; caller < kFunctions; ++caller)
      draft.edge(caller, callee, {1000, 10, self, 40 * self});
  }
  EXPECT_LT(draft.solve().size(), 300'000 + 2 * draft.graph.edges.size());
}

}  // namespace
}  // namespace truestack
