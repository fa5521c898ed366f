#include "support/sample_files.h"
#include "support/test_profile.h"

namespace truestack::test {

TEST(Filters, OnlyMineFoldsEachRunOfLibraryFrames) {
  TestProfile profile(
      "main (app.py:1);dumps (/usr/lib/python3.12/json/__init__.py:1);encode (json/encoder.py:1) 3\n"
      "main (app.py:1);dumps (/usr/lib/python3.12/json/__init__.py:1);encode (json/encoder.py:2);default "
      "(app.py:9) 2\n"
      "main (app.py:2);_find_and_load (<frozen importlib._bootstrap>:1);<module> "
      "(C:\\env\\Lib\\site-packages\\x\\y.py:1) 1\n");
  profile.scope["onlyMine"] = true;
  EXPECT_EQ(profile.tree(), "\nmain 6/0\n  dumps 5/3\n    default 2/2\n  _find_and_load 1/1\n");
  EXPECT_EQ(profile.nodes()[1]["folded"], true);
  EXPECT_EQ(profile.nodes()[1]["package"], "json");
  profile.scope["unfolded"] = {profile.id("dumps")};
  EXPECT_EQ(profile.tree(),
            "\nmain 6/0\n  dumps 5/0\n    encode 5/3\n      default 2/2\n  _find_and_load 1/1\n");
}

TEST(Filters, FocusKeepsWhatRunsInsideAFunction) {
  TestProfile profile("a;f;g 1\nb;f;g 2\nb 9\n");
  profile.scope["focus"] = profile.id("f");
  EXPECT_EQ(profile.tree(), "\nf 3/0\n  g 3/3\n");
}

TEST(Filters, HidingGivesTheWeightToTheCaller) {
  TestProfile profile("a;wrap;g 1\na;g 2\na;wrap 4\nwrap 1\n");
  profile.scope["hidden"] = {profile.id("wrap")};
  EXPECT_EQ(profile.tree(), "\na 7/4\n  g 3/3\n[hidden] 1/1\n");
}

TEST(Filters, CollapseDirectAndMutualRecursion) {
  TestProfile profile("m;f;f;f;g 1\nm;f;each;f;each;f;g 2\nm;f;each;f;each 4\n");
  profile.scope["collapseRecursion"] = true;
  EXPECT_EQ(profile.tree(), "\nm 7/0\n  f 7/0\n    each 4/4\n    g 3/3\n");
}

TEST(Filters, LoseNoWeightInAnyCombination) {
  for (unsigned seed = 0; seed < 16; ++seed) {
    TestProfile profile(random_folded(seed));
    const double total = seed & 8 ? profile.function("f1")["total"].get<double>() : profile.total();
    profile.scope = {{"onlyMine", (seed & 1) != 0},
                     {"collapseRecursion", (seed & 2) != 0},
                     {"hidden", seed & 4 ? Json::array({profile.id("f0")}) : Json()},
                     {"focus", seed & 8 ? profile.id("f1") : Json()}};
    EXPECT_EQ(profile.total(), total) << seed;
  }
}

}  // namespace truestack::test
