#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace truestack {

enum class LineTableFormat : uint8_t {
  kSteps,      // co_lnotab, to 3.9
  kRanges,     // co_linetable of 3.10
  kLocations,  // co_linetable from 3.11
};

// Which line each instruction of a code object belongs to. Any bytes decode to some table.
class LineTable {
 public:
  LineTable() = default;
  LineTable(LineTableFormat format, std::string_view encoded, int32_t first_line);

  // `offset` counts bytes of bytecode, and is negative in a frame that has not started. 0 for an
  // instruction that has no line.
  int32_t line_at(int64_t offset) const;
  size_t memory_size() const { return runs_.capacity() * sizeof(Run); }

 private:
  struct Run {
    uint32_t start;
    int32_t line;
  };

  void add_run(uint32_t start, int64_t line);
  void decode_steps(std::string_view encoded);
  void decode_ranges(std::string_view encoded);
  void decode_locations(std::string_view encoded);

  int32_t first_line_ = 0;
  std::vector<Run> runs_;
};

}  // namespace truestack
