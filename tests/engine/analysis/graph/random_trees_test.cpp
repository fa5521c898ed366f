#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <random>

#include "engine/analysis/graph/true_tree.h"

namespace truestack {
namespace {

// Draws by plain remainders, because the standard distributions differ between libraries.
class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}
  uint32_t below(uint32_t limit) { return static_cast<uint32_t>(engine_() % limit); }

 private:
  std::mt19937 engine_;
};

struct TimeModel {
  const char* name;
  double (*self_time)(Dice&);
  double (*overhead)(Dice&) = self_time;  // of a dispatcher
};

double small_overhead(Dice& dice) { return 200.0 + dice.below(4000); }

const TimeModel kTimeModels[] = {
    {"Nanoseconds", [](Dice& dice) { return 1000.0 + dice.below(50'000'000); }, small_overhead},
    {"AllMagnitudes", [](Dice& dice) { return 60.0 + dice.below(64U << dice.below(24)); }},
    {"Short", [](Dice& dice) { return 1.0 + dice.below(5000); }},
    {"Microseconds", [](Dice& dice) { return 1000.0 * dice.below(4U << dice.below(12)); }},
    {"SchedulerTicks", [](Dice& dice) { return 15'625'000.0 * dice.below(3); }},
    {"OddTicks", [](Dice& dice) { return 16'666'667.0 * dice.below(6) + dice.below(2); }},
    {"EqualSmallTerms",
     [](Dice& dice) {
       return dice.below(4) == 0 ? 1.0 + dice.below(90'000'000) : 100.0 * (1 + dice.below(2));
     }},
    {"FewDistinctValues", [](Dice& dice) { return dice.below(2) == 0 ? 1'234'567.0 : 7'654'321.0; }},
};

TrueTree random_tree(Dice& dice, const TimeModel& model) {
  struct Placed {
    uint32_t node;
    uint32_t function;
  };
  const bool recursive = dice.below(2) == 0;
  const uint32_t functions = 3 + dice.below(dice.below(2) == 0 ? 8 : 40);
  const uint32_t most_calls = 1 + 4 * dice.below(3);
  TrueTree tree;
  std::vector<Placed> placed;
  for (uint32_t left = 3 + dice.below(60); left > 0; --left) {
    Placed parent{SolvedNode::kNoParent, 0};
    if (!placed.empty() && dice.below(30) != 0)
      parent = placed[dice.below(static_cast<uint32_t>(placed.size()))];
    const uint32_t function =
        recursive ? dice.below(functions) : parent.function + 1 + dice.below(functions / 2);
    const double self = model.self_time(dice);
    placed.push_back({tree.add(parent.node, function, self, 1 + dice.below(most_calls)), function});
  }
  return tree;
}

// Callers that reach jobs through a chain of cheap dispatchers, and now and then each other's jobs.
TrueTree random_dispatch(Dice& dice, const TimeModel& model) {
  const uint32_t callers = 2 + dice.below(4);
  const uint32_t dispatchers = 1 + dice.below(3);
  TrueTree tree;
  const uint32_t root = tree.add(SolvedNode::kNoParent, 0, model.self_time(dice), 1);
  for (uint32_t caller = 0; caller < callers; ++caller) {
    const uint32_t calls = 2 + dice.below(2);
    uint32_t node = tree.add(root, 10 + caller, model.self_time(dice), calls);
    for (uint32_t i = 0; i < dispatchers; ++i) {
      node = tree.add(node, 1 + i, model.overhead(dice), calls);
    }
    for (uint32_t call = 0; call < calls; ++call) {
      const uint32_t job = dice.below(4) == 0 ? dice.below(callers) : caller;
      tree.add(node, 20 + job, model.self_time(dice), 1);
    }
  }
  return tree;
}

uint32_t seed_count() {
  const char* const wanted = std::getenv("TRUESTACK_GRAPH_SEEDS");
  return wanted != nullptr ? static_cast<uint32_t>(std::stoul(wanted)) : 300;
}

class RandomTrees : public testing::TestWithParam<TimeModel> {
 protected:
  // Returns how many nodes were exact.
  static size_t check_promises(TrueTree (*make)(Dice&, const TimeModel&), bool keep_counts) {
    size_t exact = 0;
    for (uint32_t seed = 0; seed < seed_count(); ++seed) {
      Dice dice(seed);
      const TrueTree tree = make(dice, GetParam());
      CallGraph graph = tree.to_graph();
      if (!keep_counts) forget_counts(graph);
      const std::vector<SolvedNode> nodes = solve_call_graph(graph);
      EXPECT_EQ(broken_invariant(graph, nodes), "") << "seed " << seed;
      EXPECT_EQ(tree.broken_promise(nodes), "") << "seed " << seed;
      exact += nodes.size() - count_estimated(nodes);
    }
    return exact;
  }

  static void forget_counts(CallGraph& graph) {
    for (auto& entry : graph.entries) entry.tally.calls = entry.tally.primitive_calls = kUnknownCount;
    for (auto& edge : graph.edges) edge.tally.calls = edge.tally.primitive_calls = kUnknownCount;
  }
};

TEST_P(RandomTrees, KeepEveryPromise) { EXPECT_GT(check_promises(random_tree, true), 4 * seed_count()); }

TEST_P(RandomTrees, KeepEveryPromiseThroughDispatchers) {
  EXPECT_GT(check_promises(random_dispatch, true), 4 * seed_count());
}

TEST_P(RandomTrees, KeepSelfTimeInDamagedFiles) {
  for (uint32_t seed = 0; seed < seed_count(); ++seed) {
    Dice dice(seed);
    CallGraph graph = random_tree(dice, GetParam()).to_graph();
    const uint32_t rarity = 2 + dice.below(20);
    const auto damage = [&](CallTally& tally) {
      if (dice.below(rarity) == 0) tally.self = GetParam().self_time(dice);
      if (dice.below(rarity) == 0) tally.total = GetParam().self_time(dice);
      if (dice.below(rarity) == 0) tally.calls = int64_t{dice.below(5)} - 1;
    };
    for (auto& entry : graph.entries) damage(entry.tally);
    for (auto& edge : graph.edges) {
      damage(edge.tally);
      if (seed % 4 == 0 && dice.below(3) != 0) edge.tally.self = edge.tally.total = kUnknownTime;
    }
    std::erase_if(graph.edges, [&](const CallGraph::Edge&) { return dice.below(rarity) == 0; });
    EXPECT_EQ(broken_invariant(graph, solve_call_graph(graph)), "") << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Clocks, RandomTrees, testing::ValuesIn(kTimeModels),
                         [](const auto& info) { return std::string(info.param.name); });

}  // namespace
}  // namespace truestack
