#include "support/sample_files.h"
#include "support/test_profile.h"

namespace truestack::test {
namespace {

std::string marshal_word(char type, uint32_t value) {
  return type + std::string(reinterpret_cast<const char*>(&value), 4);
}
std::string marshal_key(uint32_t line) { return ")\3z\1a" + marshal_word('i', line) + "z\1f"; }

}  // namespace

TEST(Pstats, KeepsCountsPastThirtyTwoBits) {
  EXPECT_EQ(TestProfile(PstatsFile().function("f", 5'000'000'123, 1, 1).bytes()).function("f")["calls"],
            5'000'000'123);
}

TEST(Pstats, ReadsPrimitiveCallsAndCallsPerCaller) {
  TestProfile profile(fixture("writers/cprofile-2.7.prof"));
  const Json reply = profile.ask("function", {{"function", profile.id("fib")}});
  EXPECT_EQ(reply["function"]["calls"], 21891);
  EXPECT_EQ(reply["function"]["primitiveCalls"], 1);
  EXPECT_EQ(reply["function"]["perCall"], reply["function"]["total"]);
  EXPECT_EQ(reply["callers"][0]["calls"].get<int>() + reply["callers"][1]["calls"].get<int>(), 21891);
}

TEST(Pstats, ReadsCodeObjectsOfEitherLayout) {
  // The first holds a generator expression, whose flags look like the start of a string.
  for (const auto& [name, total] : {std::pair("writers/profile-3.10.prof", 15.7173444),
                                    std::pair("writers/profile-3.14.prof", 8.531633593)}) {
    TestProfile profile(fixture(name));
    EXPECT_NEAR(profile.total(), total, 1e-6);
    EXPECT_EQ(profile.function("<code object <module>>")["calls"], 1);
  }
}

TEST(Pstats, NeverShowsSamplesAsCalls) {
  TestProfile profile(fixture("writers/sampling-3.15.pstats"));
  for (const Json& row : profile.functions()) EXPECT_EQ(row["calls"], nullptr);
  for (const Json& node : profile.nodes()) EXPECT_EQ(node["calls"], nullptr);
  EXPECT_EQ(profile.ask("resolve", {{"name", "main"}})["functions"].size(), 1U);
}

TEST(Pstats, CorrectsTotalsThatCountEveryLevelOfARecursion) {
  TestProfile profile(PstatsFile()
                          .function("main", -1, 0, 3)
                          .function("f", -1, 3, 6)
                          .edge("main", "f", -1, 1, 3)
                          .edge("f", "f", -1, 2, 3)
                          .bytes());
  EXPECT_EQ(profile.function("f")["total"], 3);
  EXPECT_EQ(profile.function("f")["estimated"], false);
  EXPECT_EQ(TestProfile(fixture("writers/pyinstrument.pstats")).function("depth")["estimated"], true);
}

TEST(Pstats, WarnsOfMixedUpThreads) {
  EXPECT_THAT(
      TestProfile(PstatsFile().function("a", 1, 1, 2).function("b", 1, 1, 1).edge("a", "b", 0, 1, 1).bytes())
          .warnings(),
      ElementsAre(HasSubstr("no calls")));
  EXPECT_THAT(
      TestProfile(PstatsFile().function("a", 1, 1, 2).function("b", 1, 1, 1).edge("a", "b", 4, 1, 1).bytes())
          .warnings(),
      ElementsAre(HasSubstr("overwrite")));
}

TEST(Pstats, RefusesAReferenceBomb) {
  std::string callers = "\xfb";
  for (uint32_t line = 0; line < 2000; ++line) callers += marshal_key(line) + marshal_word('i', 1);
  const std::string figures =
      ")\5" + marshal_word('i', 1) + marshal_word('i', 1) + marshal_word('i', 1) + marshal_word('i', 1);
  std::string file = '{' + marshal_key(0) + figures + callers + '0';
  for (uint32_t line = 1; line < 2000; ++line) file += marshal_key(line) + figures + marshal_word('r', 0);
  EXPECT_THAT(refusal_of(file + '0'), HasSubstr("references expand past the limit"));
}

TEST(Pstats, RefusesOtherMarshalData) {
  EXPECT_THAT(refusal_of("\xfb" + marshal_word('r', 0) + marshal_word('r', 0) + '0'),
              HasSubstr("not a pstats profile"));
  EXPECT_THAT(refusal_of("\xfb" + marshal_word('r', 9)),
              HasSubstr("at byte 1: a reference points to nothing"));
  EXPECT_THAT(refusal_of(std::string(1000, '\xfb')), HasSubstr("nested deeper"));
}

}  // namespace truestack::test
