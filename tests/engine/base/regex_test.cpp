#include "base/regex.h"

#include "support/test_profile.h"

namespace truestack::test {

TEST(Regex, MatchesLikePythonIgnoringCase) {
  struct Case {
    const char *pattern, *matching, *other;
  };
  for (const auto& [pattern, matching, other] : std::vector<Case>{{"^get_", "GET_item", "forget_it"},
                                                                  {"load$|^save", "saved", "loader"},
                                                                  {"a(bc|d)+e", "xabcdbce", "ae"},
                                                                  {"^a{2,3}$", "aaa", "aaaa"},
                                                                  {"^(?:ab){2,}$", "ababab", "ab"},
                                                                  {"[A-C]\\d?x", "b7x", "d7x"},
                                                                  {"^[^a-z]+$", "_12", "_A"},
                                                                  {"\\bread\\b", "os.read", "thread"},
                                                                  {"\\.py$", "a.py", "apy"},
                                                                  {"^gr.ßE", "GRÖße", "grße"},
                                                                  {"^\\W\\S\\D$", "<a>", "<a1"},
                                                                  {"x{y", "x{y", "xy"},
                                                                  {"^[]a-]*?$", "]-a", "b"},
                                                                  {"^(a*)*$", "", "b"}}) {
    Regex regex(pattern);
    EXPECT_TRUE(regex.found_in(matching)) << pattern;
    EXPECT_FALSE(regex.found_in(other)) << pattern;
  }
}

TEST(Regex, DoesNotBacktrack) {
  const std::string text = std::string(20'000, 'a') + '!';
  EXPECT_FALSE(Regex("^(a+)+$").found_in(text));
  EXPECT_FALSE(Regex("(a|aa)*b").found_in(text));
}

TEST(Regex, SaysWhatIsWrong) {
  for (const auto& [pattern, cause] :
       std::vector<std::pair<std::string, const char*>>{{"(a", "no matching )"},
                                                        {"a)", "no matching ("},
                                                        {"[a", "no matching ]"},
                                                        {"*a", "nothing to repeat"},
                                                        {"(a)\\1", "back-references"},
                                                        {"(?=a)", "look-around"},
                                                        {"(a{999}){999}", "too large"},
                                                        {"[z-a]", "wrong order"},
                                                        {std::string(999, '('), "too deeply"}}) {
    const std::string& text = pattern;
    EXPECT_THAT(error_of([&] { Regex regex(text); }), HasSubstr(cause));
  }
}

}  // namespace truestack::test
