#include "base/text.h"

#include <gtest/gtest.h>

#include <random>

#include "base/column.h"
#include "base/crc32.h"
#include "base/merge_sort.h"
#include "model/weight_text.h"

namespace truestack {

TEST(Text, RepairsInvalidUtf8AsWindows1252) {
  EXPECT_TRUE(is_valid_utf8("größe 日本 🐍"));
  for (const char* bad : {"\xc0\x80", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80"})
    EXPECT_FALSE(is_valid_utf8(bad));
  EXPECT_EQ(to_valid_utf8("gr\xf6\xdf \x80"), "größ €");
  EXPECT_EQ(to_valid_utf8("caf\xed\xb3\xa9 \xed\xa0\x80"), "café \ufffd");
}

TEST(Text, EscapesWhatCouldActOnATerminalOrAPage) {
  EXPECT_EQ(escape_controls("\x1b[31m\n\xc2\x9b\xe2\x80\xa8é"), "\\x1b[31m\\x0a\\x9b\\u2028é");
  EXPECT_EQ(escape_markup("</a>&\"'\1"), "&lt;/a&gt;&amp;&quot;&#39;\\x01");
}

TEST(Text, ShortensByCharacters) {
  EXPECT_EQ(shortened("größe", 5), "größe");
  EXPECT_EQ(shortened("größer", 5), "größ…");
}

TEST(Text, SpellsWeights) {
  EXPECT_EQ(weight_text(1.234e9, Unit::kNanoseconds), "1.23 s");
  EXPECT_EQ(weight_text(999.7e6, Unit::kNanoseconds), "1.00 s");
  EXPECT_EQ(weight_text(137.54 * (1 << 20), Unit::kBytes), "137.5 MiB");
  EXPECT_EQ(weight_text(1234567, Unit::kSamples), "1,234,567");
  EXPECT_EQ(percent_text(1, 1e6), "<0.1%");
}

TEST(Crc32, GivesTheStandardCheckValue) { EXPECT_EQ(crc32_of("123456789"), 0xcbf43926U); }

TEST(Column, KeepsValuesAcrossBlocks) {
  Column<uint32_t> column;
  for (uint32_t i = 0; i < 100'000; ++i) column.push_back(i * 3);
  for (uint32_t i = 0; i < 100'000; i += 7) ASSERT_EQ(column[i], i * 3);
  column.resize(2);
  column.resize(3);
  EXPECT_EQ(column[2], 0U);
}

TEST(MergeSort, AgreesWithStableSort) {
  std::mt19937 random(1);
  for (size_t size = 0; size < 70; ++size) {
    std::vector<unsigned> ours(size);
    for (unsigned& value : ours) value = random() % 100;
    std::vector<unsigned> theirs = ours;
    const auto by_tens = [](unsigned a, unsigned b) { return a / 10 < b / 10; };
    merge_sort(ours.begin(), ours.end(), by_tens);
    std::stable_sort(theirs.begin(), theirs.end(), by_tens);
    ASSERT_EQ(ours, theirs);
  }
}

}  // namespace truestack
