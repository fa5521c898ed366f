#include "formats/file_loader.h"
#include "model/profile_merger.h"
#include "support/sample_files.h"
#include "support/test_profile.h"

namespace truestack::test {

using Files = std::vector<std::string>;

TEST(Merge, AddsStacksAndNamesTheFileOfEachWarning) {
  TestProfile profile(Files{"a;b 1\n", "c 4\na;b 2\nbad\n"});
  EXPECT_EQ(profile.tree(), "\nc 4/4\na 3/0\n  b 3/3\n");
  EXPECT_THAT(profile.warnings(), ElementsAre(testing::StartsWith("file2: ")));
}

TEST(Merge, AddsCallGraphsAndKeepsUnknownCountsUnknown) {
  const std::string counted = PstatsFile().function("f", 2, 1, 1).function("g", 3, 1, 1).bytes();
  TestProfile profile(Files{counted, counted, PstatsFile().function("g", -1, 1, 1).bytes()});
  EXPECT_EQ(profile.function("f")["calls"], 4);
  EXPECT_EQ(profile.function("g")["calls"], nullptr);
  EXPECT_EQ(profile.total(), 5);
}

TEST(Merge, AddsACallGraphToSamplesWithoutClaimingItsCounts) {
  TestProfile profile(Files{two_thread_recording(), PstatsFile().function("main", 1, 4, 4).bytes()});
  EXPECT_EQ(profile.total(), 10);
  EXPECT_EQ(profile.function("main")["total"], 7);
  EXPECT_EQ(profile.function("main")["calls"], nullptr);
  EXPECT_THAT(profile.warnings(), ElementsAre(HasSubstr("cpu is in only 1 of the 2")));
}

TEST(Merge, RefusesUnitsThatCannotBeAdded) {
  EXPECT_THAT(error_of([] {
                TestProfile profile(Files{"a 1\n", two_thread_recording()});
              }),
              HasSubstr("file2: Its units cannot be added to those of file1"));
}

TEST(Merge, WithoutOrderMemoryFollowsDistinctStacks) {
  ProfileMerger merger(false);
  for (int i = 0; i < 100; ++i) {
    FileLoader loader("run", false);
    loader.push(two_thread_recording());
    merger.add(loader.finish());
  }
  const Profile sum = merger.finish();
  ASSERT_EQ(sum.threads.size(), 2U);
  EXPECT_EQ(sum.threads[0].stacks.size(), 2U);
  EXPECT_EQ(sum.threads[0].weight(Metric::kWall, 0), 200e9);
}

}  // namespace truestack::test
