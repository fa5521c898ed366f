#include "cpython/line_table.h"

#include <gmock/gmock.h>

// tests/live checks the decoders against each interpreter. These are the corners.
namespace truestack {
namespace {

using std::string_view_literals::operator""sv;

// Of a frame that has not started, then of the first four instructions.
std::vector<int32_t> decoded_lines(LineTableFormat format, std::string_view encoded) {
  const LineTable table(format, encoded, 100);
  return {table.line_at(-2), table.line_at(0), table.line_at(2), table.line_at(4), table.line_at(6)};
}

TEST(LineTable, StepsCanBeSplitAndGoBack) {
  EXPECT_THAT(decoded_lines(LineTableFormat::kSteps, "\x02\x7f\x00\x03\x02\xff"sv),
              testing::ElementsAre(100, 100, 230, 229, 229));
}

TEST(LineTable, RangesCanHaveNoLine) {
  EXPECT_THAT(decoded_lines(LineTableFormat::kRanges, "\x02\x01\x02\x80\x00\x7f\x02\x01"sv),
              testing::ElementsAre(100, 101, 0, 229, 0));
}

TEST(LineTable, LocationsHaveLongDeltas) {
  EXPECT_THAT(decoded_lines(LineTableFormat::kLocations, "\xd8\x04\x08\xf8\xe8\x45\x01"sv),
              testing::ElementsAre(100, 101, 0, 67, 0));
}

TEST(LineTable, ALineOutOfRangeIsUnknown) {
  EXPECT_THAT(decoded_lines(LineTableFormat::kLocations, "\xe8\x7e\x7f\x7f\x7f\x7f\x7f\x7f\x7f"sv),
              testing::ElementsAre(100, 0, 0, 0, 0));
}

}  // namespace
}  // namespace truestack
