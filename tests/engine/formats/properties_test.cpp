// What must hold for every format.

#include "formats/file_loader.h"
#include "support/sample_files.h"
#include "support/test_profile.h"

namespace truestack::test {
namespace {

// A .profrec file holds all of a profile, so equal bytes mean equal profiles.
std::string load_and_encode(std::string_view bytes, const std::function<size_t()>& chunk_size) {
  FileLoader loader("file");
  while (!bytes.empty()) {
    const std::string_view chunk = bytes.substr(0, chunk_size());
    loader.push(chunk);
    bytes.remove_prefix(chunk.size());
  }
  std::string encoded;
  write_profrec(loader.finish(), [&](std::string_view piece) { encoded += piece; });
  return encoded;
}

std::map<std::string, double> self_by_name(TestProfile& profile) {
  std::map<std::string, double> sums;
  for (const Json& row : profile.functions()) {
    if (row["self"] > 0) sums[row["name"]] += row["self"].get<double>();
  }
  return sums;
}

void expect_same_self(TestProfile& original, TestProfile& copy, double scale, double tolerance) {
  std::map<std::string, double> copied = self_by_name(copy);
  for (const auto& [name, self] : self_by_name(original))
    EXPECT_NEAR(copied[name] / scale, self, tolerance) << name;
  EXPECT_NEAR(copy.total() / scale, original.total(), tolerance);
}

}  // namespace

class EveryFormat : public testing::TestWithParam<const char*> {
 protected:
  const std::string bytes_ = fixture(GetParam());
};
INSTANTIATE_TEST_SUITE_P(Fixtures, EveryFormat, testing::ValuesIn(kSampleFiles));

TEST_P(EveryFormat, AnyChunkingGivesTheSameProfile) {
  const std::string whole = load_and_encode(bytes_, [] { return SIZE_MAX; });
  std::mt19937 random(1);
  for (const size_t most : {7, 300, 20'000})
    EXPECT_TRUE(load_and_encode(bytes_, [&] { return 1 + random() % most; }) == whole) << most;
}

TEST_P(EveryFormat, SelfWeightsSumToTheTotalInEveryTree) {
  TestProfile profile(bytes_);
  const Json summary = profile.summary();
  for (const Json& metric : summary["metrics"]) {
    profile.scope["metric"] = metric["metric"];
    const double total = profile.total();
    for (const std::vector<Json>& rows : {profile.functions().get<std::vector<Json>>(), profile.nodes(),
                                          profile.nodes({{"kind", "inverted"}})}) {
      double sum = 0;
      for (const Json& row : rows) sum += row["self"].get<double>();
      EXPECT_NEAR(sum, total, 1e-6 * total);
    }
  }
}

TEST_P(EveryFormat, ExportsReadBackTheSame) {
  TestProfile original(bytes_);
  const bool seconds = original.ask("overview")["unit"] == "seconds";
  for (const char* format : {"profrec", "html"}) {
    TestProfile copy(original.exported(format));
    EXPECT_EQ(copy.tree(), original.tree()) << format;
    EXPECT_EQ(copy.warnings(), original.warnings()) << format;
    for (const char* key : {"threads", "metrics", "timeline", "whyNoCalls"})
      EXPECT_EQ(copy.summary()[key], original.summary()[key]) << key;
    Json notes = original.summary()["notes"];
    const std::string origin = original.summary()["files"][0]["format"];
    if (origin != "profrec") notes.push_back("Converted from " + origin + ".");
    EXPECT_EQ(copy.summary()["notes"], notes) << format;
  }
  TestProfile speedscope(original.exported("speedscope"));
  expect_same_self(original, speedscope, 1, 1e-6);
  TestProfile folded(original.exported("folded"));
  expect_same_self(original, folded, seconds ? 1e9 : 1, seconds ? 1e-5 : 0.5);
  if (!seconds) return;
  TestProfile pstats(original.exported("pstats"));
  expect_same_self(original, pstats, 1, 1e-6);
}

TEST_P(EveryFormat, CutShortItWarnsOrIsRefused) {
  const std::string name = GetParam();
  // Folded text has no end mark, so a cut between two lines cannot be seen. Nor is a page's script checked.
  const bool detectable = !name.ends_with(".folded") && !name.ends_with(".txt");
  const size_t end = name.ends_with(".html") ? bytes_.find("</script>") - 2 : bytes_.size() - 2;
  for (size_t length = 0; length < end; length += 1 + end / 23) {
    std::vector<std::string> warnings;
    const std::string error = error_of([&] { warnings = TestProfile(bytes_.substr(0, length)).warnings(); });
    if (error != "(no error)") {
      EXPECT_THAT(error, testing::StartsWith("file1: "));
    } else if (detectable && !name.ends_with(".trace.json")) {
      EXPECT_THAT(warnings, testing::Contains(HasSubstr("cut short"))) << length;
    }
  }
}

TEST_P(EveryFormat, FlippedBytesGiveAResultOrAnError) {
  std::mt19937 random(1);
  const bool checksummed = std::string_view(GetParam()).ends_with(".profrec");
  for (int round = 0; round < 15; ++round) {
    std::string damaged = bytes_;
    damaged[random() % damaged.size()] ^= static_cast<char>(1 << random() % 8);
    const std::string error = error_of([&] {
      TestProfile profile(damaged);
      EXPECT_GE(profile.total(), 0);
      EXPECT_TRUE(!checksummed || !profile.warnings().empty());
    });
    EXPECT_TRUE(error == "(no error)" || error.starts_with("file1: ")) << error;
  }
}

TEST(SavedByPeople, JsonIsTheSameWithOtherIndentsKeyOrdersAndEncodings) {
  for (const char* name :
       {"py-spy.speedscope.json", "py-spy.trace.json", "pyinstrument.speedscope.json", "scalene-1.5.json"}) {
    const std::string clean = fixture(concat("writers/", name));
    const Json expected = TestProfile(clean).functions();
    const std::string sorted = nlohmann::json::parse(clean).dump(2, ' ', true);
    std::string windows = "\xef\xbb\xbf\r\n";
    std::string utf16;
    std::string utf32("\0\0\xfe\xff", 4);
    for (const char byte : sorted) {
      windows += byte == '\n' ? "\r\n\r\n" : std::string(1, byte);
      utf16 += {byte, '\0'};
      utf32 += {'\0', '\0', '\0', byte};
    }
    for (const std::string& variant : {sorted, windows, utf16, utf32}) {
      TestProfile profile(variant);
      const Json rows = profile.functions();
      ASSERT_EQ(rows.size(), expected.size()) << name;
      for (size_t i = 0; i < rows.size(); ++i) {
        for (const char* key : {"name", "file", "line", "self", "total"})
          EXPECT_EQ(rows[i][key], expected[i][key]) << name;
      }
      EXPECT_THAT(profile.warnings(), IsEmpty());
    }
  }
}

TEST(Sniffing, RefusesWhatIsNoProfileAndSaysWhatToDo) {
  EXPECT_THAT(refusal_of(""), HasSubstr("empty"));
  EXPECT_THAT(refusal_of(fixture("awkward/printed-stats.txt")), HasSubstr("python -m cProfile -o"));
  EXPECT_THAT(refusal_of(R"({"files": ["dist"], "profiles": [{"name": "x"}]})"),
              HasSubstr("other JSON, not a profile"));
  EXPECT_THAT(refusal_of("import os\nprint(os)\n"), HasSubstr("line 1 is not 'frame;frame weight'"));
  EXPECT_THAT(refusal_of("PK\3\4abc"), HasSubstr("zip archive"));
  EXPECT_THAT(refusal_of("<!DOCTYPE html><p>404"), HasSubstr("web page"));
  EXPECT_THAT(refusal_of(std::string(5000, '\0')), HasSubstr("binary"));
}

TEST(Limits, RefuseClearly) {
  EXPECT_THAT(refusal_of(std::string(70'000, 'n') + " 1\n"), HasSubstr("limit of 65,536 bytes"));
  EXPECT_THAT(refusal_of(std::string(100'000, '[')), HasSubstr("limit of 200 levels"));
  std::string deep = R"({"profiles":[{"samples":[[0)";
  for (size_t i = 0; i < limits::kStackDepth + 5; ++i) deep += ",0";
  EXPECT_THAT(refusal_of(deep + "]]"), HasSubstr("limit of 1,000,000 frames"));
}

}  // namespace truestack::test
