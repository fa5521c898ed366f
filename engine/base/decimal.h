#pragma once

#include <cstdint>
#include <optional>

#include "base/bytes.h"

namespace truestack {

// A number as it was written: digits × 10^exponent, to 19 significant digits. Keeping it decimal lets a
// change of unit be exact, which matters for timestamps that count microseconds since 1970.
struct Decimal {
  uint64_t digits = 0;
  int32_t exponent = 0;
  bool negative = false;

  // The value × 10^shift: correctly rounded up to 15 digits, and within two last places beyond.
  double to_double(int shift = 0) const {
    return exponent + shift == 0 && !negative ? static_cast<double>(digits) : scaled(shift);
  }
  // The value × 10^shift, rounded; nothing if that is beyond ±2^62, so that differences cannot overflow.
  std::optional<int64_t> to_integer(int shift = 0) const;

 private:
  double scaled(int shift) const;
};

const char* parse_any_decimal(const char* at, Decimal& number);

// Reads a number from text that is followed by padding, and returns its end, or nullptr if there is none.
inline const char* parse_decimal(const char* at, Decimal& number) {
  uint32_t value = 0;
  const int count = parse_eight_digits(at, value);

  if (count == 0) return parse_any_decimal(at, number);
  // Timestamps often have a few more digits than that.
  uint64_t digits = value;
  const char* end = at + count;
  for (; is_digit(*end) && end - at < 18; ++end) digits = digits * 10 + (*end - '0');
  if (is_digit(*end) || *end == '.' || (*end | 0x20) == 'e') return parse_any_decimal(at, number);
  number = {digits, 0, false};
  return end;
}

}  // namespace truestack
