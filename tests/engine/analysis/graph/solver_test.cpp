#include <gtest/gtest.h>

#include <algorithm>

#include "engine/analysis/graph/true_tree.h"

namespace truestack {
namespace {

// Solves what cProfile would keep of a tree, and checks every promise on the way.
std::vector<SolvedNode> solve_checked(const TrueTree& tree) {
  const CallGraph graph = tree.to_graph();
  std::vector<SolvedNode> nodes = solve_call_graph(graph);
  EXPECT_EQ(broken_invariant(graph, nodes), "");
  EXPECT_EQ(tree.broken_promise(nodes), "");
  return nodes;
}

// Callers `a` and `b`, which each reach `run` five times, through the given functions.
TrueTree two_callers(const std::vector<std::string>& chain) {
  TrueTree tree;
  tree.add("main", 9'173).add("main;a", 3'319, 5).add("main;b", 4'127, 5);
  std::string path;
  double overhead = 1'201;
  for (const std::string& function : chain) {
    path += ";" + function;
    overhead += 136;
    tree.add("main;a" + path, overhead, 5).add("main;b" + path, 2 * overhead, 5);
  }
  return tree;
}

TEST(SolveCallGraph, EmptyGraphHasNoNodes) { EXPECT_TRUE(solve_call_graph({}).empty()); }

TEST(SolveCallGraph, EqualSumsTellCallersApart) {
  TrueTree tree = two_callers({"run"});
  tree.add("main;a;run;cheap", 2'421'610, 5).add("main;b;run;costly", 23'539'370, 5);
  const auto nodes = solve_checked(tree);
  EXPECT_EQ(count_estimated(nodes), 0);
  EXPECT_EQ(tree.find(nodes, "main;a;run;costly"), nullptr);
  EXPECT_EQ(tree.find(nodes, "main;b;run;costly")->calls, 5);
}

TEST(SolveCallGraph, OneCallerCanOwnSeveralCallees) {
  TrueTree tree = two_callers({"run"});
  tree.add("main;a;run;read", 2'421'610, 2).add("main;a;run;parse", 7'130'457, 2);
  tree.add("main;a;run;check", 3'991'003, 1);
  tree.add("main;b;run;sort", 23'539'370, 3).add("main;b;run;print", 5'002'779, 2);
  EXPECT_EQ(count_estimated(solve_checked(tree)), 0);
}

TEST(SolveCallGraph, MatchIsCarriedThroughASecondDispatcher) {
  TrueTree tree = two_callers({"outer", "run"});
  tree.add("main;a;outer;run;cheap", 2'421'610, 5).add("main;b;outer;run;costly", 23'539'370, 5);
  EXPECT_EQ(count_estimated(solve_checked(tree)), 0);
}

TEST(SolveCallGraph, JobsOfOneLengthBehindTwoDispatchersStayEstimates) {
  TrueTree tree = two_callers({"outer", "run"});
  tree.add("main;a;outer;run;first", 2'421'610, 5).add("main;b;outer;run;second", 2'439'370, 5);
  const auto nodes = solve_checked(tree);
  EXPECT_EQ(tree.find(nodes, "main;a;outer;run;first")->doubt, Doubt::kSharedCaller);
}

TEST(SolveCallGraph, ThreeDispatchersAreEstimatedWithTheRightJobs) {
  TrueTree tree = two_callers({"outer", "inner", "run"});
  tree.add("main;a;outer;inner;run;cheap", 2'421'610, 5).add("main;b;outer;inner;run;costly", 23'539'370, 5);
  const auto nodes = solve_checked(tree);
  const SolvedNode* cheap = tree.find(nodes, "main;a;outer;inner;run;cheap");
  EXPECT_NE(cheap->doubt, Doubt::kNone);
  EXPECT_NEAR(cheap->self, 2'421'610, 5'000);
}

TEST(SolveCallGraph, SharedCalleesAreEstimatesWithBounds) {
  TrueTree tree = two_callers({"run"});
  tree.add("main;a;run;x", 700'001, 2).add("main;a;run;y", 100'003, 3);
  tree.add("main;b;run;x", 200'017, 3).add("main;b;run;y", 50'029, 2);
  const auto nodes = solve_checked(tree);
  const SolvedNode* x = tree.find(nodes, "main;a;run;x");
  EXPECT_EQ(tree.find(nodes, "main;a;run")->doubt, Doubt::kNone);
  EXPECT_EQ(x->doubt, Doubt::kSharedCaller);
  EXPECT_EQ(x->culprit, tree.function("run"));
  EXPECT_EQ(x->calls, kUnknownCount);
  EXPECT_EQ(x->lower, 800'004 - 150'032);  // what `y` cannot hold
  EXPECT_EQ(x->upper, 800'004);
}

TEST(SolveCallGraph, RoundNumbersThatMatchProveNothing) {
  TrueTree tree;
  tree.add("main", 1e6).add("main;a", 1e6).add("main;b", 1e6);
  tree.add("main;a;run", 1e6, 2).add("main;a;run;x", 2e6).add("main;a;run;y", 1e6);
  tree.add("main;b;run", 1e6, 2).add("main;b;run;x", 1e6).add("main;b;run;y", 4e6);
  const auto nodes = solve_checked(tree);
  EXPECT_EQ(tree.find(nodes, "main;a;run;x")->doubt, Doubt::kSharedCaller);
}

TEST(SolveCallGraph, SingleCallBelongsToTheOnlyCallerWithRoom) {
  TrueTree tree = two_callers({"run"});
  tree.add("main;a;run;log", 40'013, 5).add("main;b;run;log", 51'047, 5).add("main;b;run;load", 9e6);
  const auto nodes = solve_checked(tree);
  EXPECT_EQ(tree.find(nodes, "main;b;run;load")->doubt, Doubt::kNone);
  EXPECT_EQ(tree.find(nodes, "main;a;run;load"), nullptr);
}

TEST(SolveCallGraph, RootThatIsCalledAgainStaysExact) {
  TrueTree tree;
  tree.add("exec", 0).add("exec;main", 1e9).add("exec;main;load", 1e9);
  tree.add("exec;main;load;exec", 0).add("exec;main;load;exec;plugin", 1e9);
  const auto nodes = solve_checked(tree);
  EXPECT_EQ(tree.find(nodes, "exec;main;load;exec;plugin")->doubt, Doubt::kNone);
}

TEST(SolveCallGraph, RecursionIsNoDeeperThanItsCalls) {
  TrueTree tree;
  std::string path = "main";
  tree.add(path, 1'009);
  for (int level = 0; level < 5; ++level) tree.add(path += ";walk", 100'003 + 977 * level);
  const auto nodes = solve_checked(tree);
  EXPECT_EQ(tree.find(nodes, "main;walk")->doubt, Doubt::kNone);
  EXPECT_EQ(tree.find(nodes, "main;walk;walk")->doubt, Doubt::kRecursion);
  EXPECT_EQ(tree.find(nodes, "main;walk;walk")->culprit, tree.function("walk"));
  EXPECT_EQ(tree.find(nodes, path + ";walk"), nullptr);
}

TEST(SolveCallGraph, CallsThatTookNoTimeKeepTheirNodes) {
  TrueTree tree;
  tree.add("main", 0).add("main;noop", 0, 5);
  const auto nodes = solve_checked(tree);
  EXPECT_EQ(count_estimated(nodes), 0);
  EXPECT_EQ(tree.find(nodes, "main;noop")->calls, 5);
}

}  // namespace
}  // namespace truestack
