#pragma once

#include <cstdint>
#include <string_view>

// The constants of the .profrec format, which docs/profrec.md describes. None may ever change its meaning.
namespace truestack::profrec {

constexpr std::string_view kMagic = "\x89PROFREC";
constexpr uint32_t kVersion = 1;
constexpr size_t kHeaderBytes = 12;
constexpr size_t kBlockHeaderBytes = 8;

enum Record : uint8_t {
  kMetric = 1,
  kFunction = 2,
  kFrame = 3,
  kStack = 4,
  kChildStack = 5,
  kThread = 6,
  kThreadName = 7,
  kSource = 8,
  kNote = 9,
  kWarning = 10,
  kPstatsCounts = 11,
  kGraphEntry = 12,
  kGraphEdge = 13,
  kEnd = 14,
  // With the bits below. Bits 0 to 3 say which metrics follow.
  kSample = 0x80,
};
constexpr uint8_t kSampleHasThread = 0x10;
constexpr uint8_t kSampleHasStart = 0x20;
constexpr uint8_t kSampleCpuIsWall = 0x40;

// The low two bits of an amount.
enum AmountKind : uint8_t { kThousands = 0, kWhole = 1, kDouble = 2 };

}  // namespace truestack::profrec
