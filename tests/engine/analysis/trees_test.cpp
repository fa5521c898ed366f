#include "support/sample_files.h"
#include "support/test_profile.h"

namespace truestack::test {
namespace {

constexpr const char* kSharedHelper =
    "main (a.py:2);load (a.py:11);hash (a.py:31) 5\n"
    "main (a.py:2);load (a.py:11);hash (a.py:32) 1\n"
    "main (a.py:3);save (a.py:21);hash (a.py:31) 2\n"
    "main (a.py:4);load (a.py:12) 1\n";

}  // namespace

TEST(CallTree, MergesLinesIntoFunctionsUnlessAsked) {
  TestProfile profile(kSharedHelper);
  EXPECT_EQ(profile.tree(), R"(
main 9/0
  load 7/1
    hash 6/6
  save 2/0
    hash 2/2
)");
  EXPECT_THAT(profile.tree({{"kind", "calls"}, {"byLine", true}}), testing::StartsWith(R"(
main:2 6/0
  load:11 6/0
    hash:31 5/5
    hash:32 1/1
main:3 2/0
)"));
}

TEST(CallerTree, InvertsTheProfileBySelfWeight) {
  EXPECT_EQ(TestProfile(kSharedHelper).tree({{"kind", "inverted"}}), R"(
hash 8/0
  load 6/0
    main 6/6
  save 2/0
    main 2/2
load 1/0
  main 1/1
)");
}

TEST(CallerTree, ShowsOneFunctionsCallersAndCallees) {
  TestProfile profile("a;f;g 1\nb;f;g 2\nb;f;f;h 4\n");
  EXPECT_EQ(profile.tree({{"kind", "callers"}, {"function", profile.id("f")}}),
            "\nf 7/0\n  b 6/6\n  a 1/1\n");
  EXPECT_EQ(profile.tree({{"kind", "callees"}, {"function", profile.id("f")}}),
            "\nf 7/0\n  f 4/0\n    h 4/4\n  g 3/3\n");
}

TEST(HeaviestPaths, GiveCallingLinesAndWhatTheyLeaveOut) {
  TestProfile profile(kSharedHelper);
  EXPECT_THAT(profile.paths({{"name", "hash"}}),
              ElementsAre("main:2 > load:11 > hash = 6", "main:3 > save:21 > hash:31 = 2"));
  EXPECT_THAT(profile.paths({{"file", "a.py"}, {"line", 31}}),
              ElementsAre("main:2 > load:11 > hash:31 = 5", "main:3 > save:21 > hash:31 = 2"));
  EXPECT_EQ(profile.ask("paths", {{"name", "hash"}, {"limit", 1}})["uncovered"], 2);
  EXPECT_EQ(profile.ask("paths", {{"file", "data.py"}, {"line", 31}})["known"], false);
}

TEST(Totals, AgreeWithCountingEachSampleByHand) {
  for (unsigned seed = 0; seed < 15; ++seed) {
    const std::string text = random_folded(seed);
    TestProfile profile(text);
    const auto weight_with = [&](const std::string& frame) {
      double sum = 0;
      std::istringstream lines(text);
      for (std::string line; std::getline(lines, line);) sum += contains(line, frame) ? line.back() - '0' : 0;
      return sum;
    };
    for (const Json& row : profile.functions()) {
      const double total = weight_with(row["name"].get<std::string>() + " (");
      EXPECT_EQ(row["total"], total);
      EXPECT_EQ(profile.ask("paths", {{"function", row["function"]}})["targetTotal"], total);
      EXPECT_EQ(profile.nodes({{"kind", "callers"}, {"function", row["function"]}})[0]["total"], total);
    }
    const Json lines = profile.ask("lines", {{"file", "app.py"}})["lines"];
    for (const Json& line : lines)
      EXPECT_EQ(line["total"], weight_with("app.py:" + line["line"].dump() + ')'));
    const Json search{{"tree", {{"kind", "calls"}}}, {"index", -1}, {"search", {{"text", "JSON/"}}}};
    EXPECT_EQ(profile.ask("search", search)["matched"], weight_with("json/"));
  }
}

TEST(Selection, NarrowsToThreadsAndToARange) {
  TestProfile profile(two_thread_recording());
  profile.scope = {{"threads", {0}}, {"range", {1.5, 2.5}}, {"metric", "cpu"}};
  EXPECT_EQ(profile.tree(), "\nmain 0.75/0\n  Job.work 0.5/0.5\n  save 0.25/0.25\n");
}

TEST(Waits, AreInferredOnlyForKnownLibraryFramesAndLeaveTotalsAlone) {
  TestProfile profile(
      "work (app.py:1);get (/usr/lib/python3.12/queue.py:171);wait (/usr/lib/python3.12/threading.py:355) "
      "5\nwork (app.py:2);wait (app.py:9) 2\n");
  EXPECT_EQ(profile.function("work")["total"], 7);
  EXPECT_EQ(profile.function("work")["waiting"], 5);
  EXPECT_EQ(profile.summary()["waits"], "inferred");
  profile.scope["onlyMine"] = true;
  EXPECT_EQ(profile.function("get")["waiting"], 5);
}

TEST(Estimates, AreMarkedBoundedAndExplained) {
  TestProfile profile(ambiguous_pstats());
  for (const Json& node : profile.nodes()) {
    EXPECT_EQ(node["estimated"], node["depth"] == 3) << node;
    if (node["estimated"]) {
      EXPECT_LE(node["lower"], node["total"]);
      EXPECT_GE(node["upper"], node["total"]);
    }
  }
  EXPECT_EQ(profile.function("x")["estimated"], false);
  EXPECT_NEAR(profile.ask("overview")["exactShare"].get<double>(), 5.0 / 13, 1e-9);
  const Json stack = profile.ask("paths", {{"name", "x"}, {"limit", 1}})["stacks"][0];
  EXPECT_EQ(stack["estimated"], true);
  const std::string why =
      profile.ask("node", {{"tree", {{"kind", "calls"}}}, {"node", stack["node"]}})["why"];
  EXPECT_THAT(why, testing::AllOf(HasSubstr("share run"), HasSubstr("profcli record")));
}

TEST(Estimates, StartInACallerTreeWhereTheFileStopsKnowing) {
  TestProfile profile(ambiguous_pstats());
  const std::vector<Json> nodes = profile.nodes({{"kind", "callers"}, {"function", profile.id("x")}});
  ASSERT_GE(nodes.size(), 4U);
  for (const Json& node : nodes) EXPECT_EQ(node["estimated"], node["depth"] >= 2) << node;
  EXPECT_EQ(nodes[1]["calls"], 31);
}

TEST(Estimates, CanBeHiddenWithoutLosingTime) {
  TestProfile profile(ambiguous_pstats());
  profile.scope["hideEstimates"] = true;
  EXPECT_EQ(profile.tree(), R"(
main 13/1
  a 7/1
    run 6/1
      ~[estimated calls] 5/5
  b 5/1
    run 4/1
      ~[estimated calls] 3/3
)");
}

TEST(Estimates, TaintWhatAFilterMergesThemInto) {
  TestProfile profile(ambiguous_pstats());
  profile.scope["hidden"] = {profile.id("x")};
  for (const Json& node : profile.nodes()) EXPECT_EQ(node["estimated"], node["depth"] >= 2) << node;
  EXPECT_EQ(profile.function("run")["estimated"], true);
}

}  // namespace truestack::test
