#include "base/decimal.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace truestack {
namespace {

// The powers of ten that a double holds exactly.
constexpr auto kPowersOfTen = [] {
  std::array<double, 23> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

}  // namespace

double Decimal::scaled(int shift) const {
  auto value = static_cast<double>(digits);
  for (int rest = std::clamp(exponent + shift, -400, 400); rest != 0;) {
    const int step = std::clamp(rest, -22, 22);
    value = step > 0 ? value * kPowersOfTen[step] : value / kPowersOfTen[-step];
    rest -= step;
  }
  return negative ? -value : value;
}

std::optional<int64_t> Decimal::to_integer(int shift) const {
  constexpr uint64_t kLargest = (uint64_t{1} << 62) - 1;
  uint64_t value = digits;
  int rest = exponent + shift;
  for (; rest < 0 && value != 0; ++rest) value = (value + (rest == -1 ? 5 : 0)) / 10;
  for (; rest > 0 && value != 0; --rest) {
    if (value > kLargest / 10) return std::nullopt;
    value *= 10;
  }
  if (value > kLargest) return std::nullopt;
  return negative ? -static_cast<int64_t>(value) : static_cast<int64_t>(value);
}

const char* parse_any_decimal(const char* at, Decimal& number) {
  constexpr uint64_t kFull = 1'000'000'000'000'000'000U;
  number = {0, 0, *at == '-'};
  at += number.negative;
  if (!is_digit(*at)) return nullptr;
  for (; is_digit(*at); ++at) {
    if (number.digits < kFull) {
      number.digits = number.digits * 10 + (*at - '0');
    } else {
      ++number.exponent;
    }
  }
  if (*at == '.') {
    for (++at; is_digit(*at); ++at) {
      if (number.digits >= kFull) continue;
      number.digits = number.digits * 10 + (*at - '0');
      --number.exponent;
    }
  }
  if ((*at | 0x20) == 'e') {
    const bool small = *++at == '-';
    at += small || *at == '+';
    int32_t power = 0;
    for (; is_digit(*at); ++at) power = std::min(power * 10 + (*at - '0'), 100'000);
    number.exponent += small ? -power : power;
  }
  return at;
}

}  // namespace truestack
