#include "support/test_profile.h"

namespace truestack::test {

TEST(FoldedReader, SumsRepeatedStacksAndSharedPrefixes) {
  EXPECT_EQ(TestProfile("a;b;c 1\na;bb 2\na;b 0.5\na;b;c 3\n[unknown];a 1").tree(), R"(
a 6.5/0
  b 4.5/0.5
    c 4/4
  bb 2/2
[unknown] 1/0
  a 1/1
)");
}

TEST(FoldedReader, ReadsAnyLineEndsBlanksAndComments) {
  const std::string clean = TestProfile("a;größe b 2\na 1\n").tree();
  for (const char* text : {"a;größe b 2\r\n\r\na 1\r\n", "a;größe b 2\ra 1\r",
                           "\n  a;größe b\t2  \n# note 5\na 1", "a;gr\xf6\xdf\x65 b 2\na; 1e0\n"}) {
    EXPECT_EQ(TestProfile(text).tree(), clean) << text;
  }
}

TEST(FoldedReader, CountsBadLinesAndSaysWhere) {
  TestProfile profile("a 1\nnonsense\nb 2\nc -1\nmore nonsense\n");
  EXPECT_EQ(profile.total(), 3);
  EXPECT_THAT(profile.warnings(),
              ElementsAre(HasSubstr("negative or impossible weight was left out (at line 4)"),
                          HasSubstr("(2 times, first at line 2)")));
}

TEST(FoldedReader, TakesPySpyLinesAsExecutingLines) {
  TestProfile profile(
      "process 9:\"python -c a;b\";thread (12): Main;f (C:\\Program Files (x86)\\a b.py:3) 2\n"
      "process 9:\"python -c a;b\";thread (13);f (C:\\Program Files (x86)\\a b.py:4) 1\n");
  EXPECT_EQ(profile.tree(), "\nf 3/3\n");
  EXPECT_EQ(profile.function("f")["file"], "C:\\Program Files (x86)\\a b.py");
  EXPECT_EQ(profile.function("f")["line"], nullptr);
  EXPECT_EQ(profile.function("f")["calls"], nullptr);
  const Json threads = profile.summary()["threads"];
  EXPECT_EQ(threads[0]["name"], "Main");
  EXPECT_EQ(threads[1]["name"], "thread (13)");
  EXPECT_EQ(threads[1]["pid"], 9);
}

TEST(FoldedReader, LeavesNativeNamesWhole) {
  EXPECT_EQ(TestProfile("Task::run;operator() (int);ns::f:12 1").tree(),
            "\nTask::run 1/0\n  operator() (int) 1/0\n    ns::f:12 1/1\n");
}

TEST(FoldedReader, ReadsAustinsModes) {
  TestProfile wall("P1;T0:2;C:/a.py:f:3 1500000\nP1;T0:2 4000\n");
  EXPECT_EQ(wall.tree(), "\nf 1.5/1.5\n");
  EXPECT_EQ(wall.function("f")["file"], "C:/a.py");

  TestProfile memory("# austin: 3.7.0\n# mode: memory\nP1;T0:2;a.py:f:3 4096\nP1;T0:2;a.py:g:5 -1024\n");
  EXPECT_EQ(memory.ask("overview")["unit"], "bytes");
  EXPECT_EQ(memory.tree(), "\nf 4096/4096\n");
  EXPECT_THAT(memory.warnings(), IsEmpty());

  TestProfile full(
      "# austin: 3.7.0\n# mode: full\nP1;T0:2;a.py:f:3 1000000,0,8\nP1;T0:2;a.py:g:5 2000000,1,-8\n");
  for (const auto& [metric, total] : {std::pair("wall", 3), std::pair("cpu", 1), std::pair("memory", 8)}) {
    full.scope["metric"] = metric;
    EXPECT_EQ(full.total(), total);
  }
}

TEST(FoldedReader, NothingRecursesOnDepth) {
  std::string text;
  for (int i = 0; i < 100'000; ++i) text += "walk;";
  TestProfile profile(text + "leaf 3\n");
  EXPECT_EQ(profile.function("walk")["total"], 3);
  EXPECT_EQ(profile.ask("paths", {{"name", "leaf"}, {"limit", 1}})["stacks"][0]["omitted"], 99'801);
  EXPECT_EQ(profile.exported("folded"), text + "leaf 3\n");
  profile.exported("svg");
  EXPECT_THAT(profile.export_warnings, ElementsAre(HasSubstr("first 400 levels")));
}

}  // namespace truestack::test
