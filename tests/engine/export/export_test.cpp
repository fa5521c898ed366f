#include <set>

#include "support/sample_files.h"
#include "support/test_profile.h"

namespace truestack::test {

TEST(FoldedExport, SpellsFramesAsPromised) {
  TestProfile profile(two_thread_recording());
  EXPECT_EQ(profile.exported("folded"),
            "main (app.py:1);Job.work (app.py:1) 2000000000\nmain (app.py:1);save (app.py:1) 1000000000\n"
            "consume (app.py:1);[waiting: queue.get] 3000000000\n");
  EXPECT_EQ(
      profile.exported("folded", {{"lines", true}, {"threads", true}}),
      "main;main (app.py:2);Job.work (app.py:4) 2000000000\nmain;main (app.py:3);save (app.py:5) 1000000000\n"
      "consumer;consume (app.py:6);[waiting: queue.get] 3000000000\n");
  EXPECT_THAT(profile.export_warnings, IsEmpty());
}

TEST(Exports, FollowTheScopeThreadByThread) {
  TestProfile profile(two_thread_recording());
  profile.scope = {{"hidden", {profile.id("save"), profile.id("consume")}}, {"range", {1.5, 3}}};
  EXPECT_EQ(profile.exported("folded", {{"threads", true}}),
            "main;main (app.py:1);Job.work (app.py:1) 500000000\nmain;main (app.py:1) 1000000000\n"
            "consumer;[waiting: queue.get] 1500000000\n");
  profile.scope = {{"focus", profile.id("save")}};
  TestProfile copy(profile.exported("speedscope"));
  EXPECT_EQ(copy.tree(), "\nsave 1/1\n");
  EXPECT_EQ(copy.summary()["threads"].size(), 1U);
}

TEST(FoldedExport, KeepsANameFromSplittingAStackOrALine) {
  TestProfile profile(
      R"({"profiles":[{"unit":"none","samples":[[0]],"weights":[1.4]}],"shared":{"frames":[{"name":"a;b 9\nc"}]}})");
  EXPECT_EQ(profile.exported("folded"), "a,b 9\\x0ac 1\n");
  EXPECT_THAT(profile.export_warnings, ElementsAre(HasSubstr("respelled"), HasSubstr("rounded")));
}

TEST(Exports, RoundTripRandomProfilesByLine) {
  const auto sorted_stacks = [](TestProfile& profile) {
    std::multiset<std::string> lines;
    std::istringstream text(profile.exported("folded", {{"lines", true}}));
    for (std::string line; std::getline(text, line);) lines.insert(line);
    return lines;
  };
  for (unsigned seed = 0; seed < 10; ++seed) {
    TestProfile original(random_folded(seed));
    for (const char* format : {"folded", "speedscope", "profrec"}) {
      TestProfile copy(original.exported(format, {{"lines", true}}));
      EXPECT_EQ(sorted_stacks(copy), sorted_stacks(original)) << format;
      EXPECT_EQ(copy.summary()["timeline"], nullptr) << format;
    }
  }
}

TEST(Exports, MarkEstimatesOrWarn) {
  TestProfile profile(ambiguous_pstats());
  for (const char* format : {"folded", "speedscope"}) {
    profile.exported(format);
    EXPECT_THAT(profile.export_warnings,
                ElementsAre(HasSubstr("61.5% of the time is on estimated call paths")));
  }
  EXPECT_THAT(profile.exported("svg"),
              testing::AllOf(HasSubstr("url(#estimated)"), HasSubstr("estimated, between"),
                             HasSubstr("38.5% of the time is on exact")));
  EXPECT_EQ(profile.exported("pstats"), ambiguous_pstats());
  EXPECT_THAT(profile.export_warnings, IsEmpty());
}

TEST(PstatsExport, CountsRecursionOnceAndLeavesCallsUnknown) {
  TestProfile original(
      "P1;T0:1;a.py:m:1;a.py:f:2;a.py:f:2;a.py:f:3 2000000\nP1;T0:1;a.py:m:1;a.py:f:3 1000000\n");
  TestProfile copy(original.exported("pstats"));
  EXPECT_EQ(copy.function("f")["total"], 3);
  EXPECT_EQ(copy.function("f")["calls"], nullptr);
  EXPECT_EQ(copy.ask("function", {{"function", copy.id("f")}})["callers"][1]["total"], 2);
  EXPECT_THAT(error_of([] { TestProfile("a 1\n").exported("pstats"); }), HasSubstr("holds seconds"));
}

TEST(Exports, KeepMarkupAsText) {
  TestProfile profile(fixture("awkward/markup-names.speedscope.json"));
  for (const char* format : {"svg", "html"}) {
    const std::string output = profile.exported(format, {{"title", "<img>"}});
    EXPECT_FALSE(contains(output, "<img") || contains(output, "\x1b") || contains(output, "]]>")) << output;
    EXPECT_THAT(output, HasSubstr("&lt;img"));
  }
}

}  // namespace truestack::test
