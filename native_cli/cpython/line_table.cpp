#include "cpython/line_table.h"

#include <algorithm>

namespace truestack {
namespace {

// Six bits to a byte, low bits first, with the sign in the lowest.
int64_t read_location_delta(std::string_view encoded, size_t position) {
  uint64_t value = 0;
  for (int shift = 0; position < encoded.size() && shift < 36; shift += 6) {
    const auto byte = static_cast<uint8_t>(encoded[position++]);
    value |= uint64_t{byte & 63U} << shift;
    if ((byte & 64) == 0) break;
  }
  const auto size = static_cast<int64_t>(value >> 1);
  return (value & 1) != 0 ? -size : size;
}

}  // namespace

LineTable::LineTable(LineTableFormat format, std::string_view encoded, int32_t first_line)
    : first_line_(std::max(first_line, 0)) {
  switch (format) {
    case LineTableFormat::kSteps: decode_steps(encoded); break;
    case LineTableFormat::kRanges: decode_ranges(encoded); break;
    case LineTableFormat::kLocations: decode_locations(encoded); break;
  }
  runs_.shrink_to_fit();
}

int32_t LineTable::line_at(int64_t offset) const {
  const auto after = std::upper_bound(runs_.begin(), runs_.end(), offset,
                                      [](int64_t wanted, const Run& run) { return wanted < run.start; });
  return after == runs_.begin() ? first_line_ : after[-1].line;
}

void LineTable::add_run(uint32_t start, int64_t line) {
  const int32_t known = line > 0 && line <= INT32_MAX ? static_cast<int32_t>(line) : 0;
  if (!runs_.empty() && runs_.back().start == start) runs_.pop_back();
  if (runs_.empty() || runs_.back().line != known) runs_.push_back({start, known});
}

// Pairs: how far to move in the bytecode, and how the line changes there.
void LineTable::decode_steps(std::string_view encoded) {
  uint32_t offset = 0;
  int64_t line = first_line_;
  for (size_t i = 0; i + 1 < encoded.size(); i += 2) {
    offset += static_cast<uint8_t>(encoded[i]);
    line += static_cast<int8_t>(encoded[i + 1]);
    add_run(offset, line);
  }
}

// Pairs: the length of a range, and how its line differs from the last.
void LineTable::decode_ranges(std::string_view encoded) {
  constexpr int8_t kNoLine = -128;
  uint32_t offset = 0;
  int64_t line = first_line_;
  for (size_t i = 0; i + 1 < encoded.size(); i += 2) {
    const auto change = static_cast<int8_t>(encoded[i + 1]);
    if (change != kNoLine) line += change;
    add_run(offset, change == kNoLine ? 0 : line);
    offset += static_cast<uint8_t>(encoded[i]);
  }
  add_run(offset, 0);
}

// Only the first byte of an entry has its top bit set. It holds the entry's form and length.
void LineTable::decode_locations(std::string_view encoded) {
  constexpr int kSameLine = 10, kNoColumns = 13, kLong = 14, kNoLocation = 15;
  uint32_t offset = 0;
  int64_t line = first_line_;
  for (size_t i = 0; i < encoded.size(); ++i) {
    const auto head = static_cast<uint8_t>(encoded[i]);
    if ((head & 128) == 0) continue;
    const int form = head >> 3 & 15;
    if (form == kNoColumns || form == kLong) {
      line += read_location_delta(encoded, i + 1);
    } else if (form > kSameLine && form < kNoColumns) {
      line += form - kSameLine;
    }
    add_run(offset, form == kNoLocation ? 0 : line);
    offset += 2 * ((head & 7) + 1);
  }
  add_run(offset, 0);
}

}  // namespace truestack
