#include "analysis/path_matching.h"
#include "support/sample_files.h"
#include "support/test_profile.h"

namespace truestack::test {
namespace {

// "name before>after" of self weight, the largest change first.
std::vector<std::string> self_changes(const std::string& before, const std::string& after,
                                      const char* how = "absolute") {
  TestProfile profile(after);
  load_into(profile.document, {before}, "baseline");
  profile.scope["compare"] = how;
  std::vector<std::string> changes;
  for (const Json& row : profile.functions("selfChange")) {
    changes.push_back(concat(row["name"].get<std::string>(), ' ', number_text(row["selfBefore"]), '>',
                             number_text(row["self"])));
  }
  return changes;
}

std::string two_inits(int first_line, int second_line, int second_weight) {
  return concat(R"({"exporter":"pyinstrument","profiles":[{"unit":"none","samples":[[0],[1]],"weights":[1,)",
                second_weight, R"(]}],"shared":{"frames":[{"name":"__init__","file":"a.py","line":)",
                first_line, R"(},{"name":"__init__","file":"a.py","line":)", second_line, "}]}}");
}

}  // namespace

TEST(Comparison, MatchesFunctionsWhoseInstallPathMoved) {
  EXPECT_THAT(
      self_changes("f (/old/site-packages/x/core.py:1) 2\nf (/old/site-packages/y/core.py:1) 5\ngone 4\n",
                   "f (/new/site-packages/y/core.py:9) 5\nf (/new/site-packages/x/core.py:9) 9\nnew 1\n"),
      ElementsAre("f 2>9", "gone 4>0", "new 0>1", "f 5>5"));
}

TEST(Comparison, PairsMovedNamesakesInTheirOrder) {
  EXPECT_THAT(self_changes(two_inits(10, 20, 2), two_inits(15, 25, 6)),
              ElementsAre("__init__ 2>6", "__init__ 1>1"));
}

TEST(Comparison, MatchesRenamedScriptsAndQualifiedNames) {
  EXPECT_THAT(self_changes("f (v1.py:1) 1\nrun (lib.py:1) 1\n", "f (v2.py:1) 4\nJob.run (lib.py:1) 2\n"),
              ElementsAre("f 1>4", "Job.run 1>2"));
  EXPECT_THAT(self_changes("A.run (lib.py:1) 1\n", "B.run (lib.py:1) 2\n"),
              ElementsAre("B.run 0>2", "A.run 1>0"));
}

TEST(Comparison, SharesScaleTheBaseline) {
  EXPECT_THAT(self_changes("a 1\nb 1\n", "a 15\nb 5\n", "shares"), ElementsAre("a 10>15", "b 10>5"));
}

TEST(Comparison, UsesACallGraphsOwnTotals) {
  EXPECT_THAT(self_changes(ambiguous_pstats(), PstatsFile().function("x", 1, 0.5, 0.5).bytes()),
              testing::IsSupersetOf({"x 4.5>0.5", "y 3.5>0"}));
}

TEST(Comparison, DrawsWhatVanished) {
  TestProfile profile("m;new 1\nm;kept 1\n");
  load_into(profile.document, {"m;gone 4\nm;kept 1\n"}, "baseline");
  profile.scope["compare"] = "absolute";
  profile.ask("flame", {{"tree", {{"kind", "calls"}}},
                        {"from", 0},
                        {"to", 1},
                        {"pixels", 100},
                        {"firstRow", 2},
                        {"rowCount", 1}});
  EXPECT_THAT(std::get<std::vector<float>>(profile.document.columns().at("change")), ElementsAre(-1, 0, 1));
}

TEST(Comparison, RefusesOtherUnitsAndKeepsTheProfile) {
  TestProfile profile("a 1\n");
  EXPECT_THAT(error_of([&] { load_into(profile.document, {ambiguous_pstats()}, "baseline"); }),
              HasSubstr("cannot be compared"));
  EXPECT_EQ(profile.total(), 1);
}

TEST(PathMatching, NeedsASingleBestMatch) {
  EXPECT_THAT(match_paths({"src/x/util.py", "util2.py", "z/__init__.py"},
                          {"/a/y/util.py", "/a/x/util.py", "/a/x/__init__.py"}),
              ElementsAre(1, kNoMatch, kNoMatch));
  EXPECT_THAT(match_paths({"util.py"}, {"/a/y/util.py", "/a/x/util.py"}), ElementsAre(kNoMatch));
  EXPECT_TRUE(is_same_file("/srv/app/a.py", "./app/a.py"));
  EXPECT_FALSE(is_same_file("/srv/app/data.py", "a.py"));
}

}  // namespace truestack::test
