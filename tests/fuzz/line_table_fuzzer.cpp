#include <cstdlib>

#include "cpython/line_table.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using truestack::LineTableFormat;
  const std::string_view encoded(reinterpret_cast<const char*>(data), size);
  for (const auto format : {LineTableFormat::kSteps, LineTableFormat::kRanges, LineTableFormat::kLocations}) {
    for (const int32_t first_line : {1, INT32_MAX}) {
      const truestack::LineTable table(format, encoded, first_line);
      for (const int64_t offset : {INT64_MIN, int64_t{0}, static_cast<int64_t>(size), INT64_MAX}) {
        if (table.line_at(offset) < 0) std::abort();
      }
    }
  }
  return 0;
}
