#include "formats/wide_text.h"

#include <utility>

#include "base/text.h"

namespace truestack {

std::optional<WideTextDecoder> WideTextDecoder::for_file_starting(std::string_view head) {
  using namespace std::string_view_literals;
  if (head.starts_with("\xff\xfe\0\0"sv)) return WideTextDecoder(4, false);
  if (head.starts_with("\0\0\xfe\xff"sv)) return WideTextDecoder(4, true);
  if (head.starts_with("\xff\xfe")) return WideTextDecoder(2, false);
  if (head.starts_with("\xfe\xff")) return WideTextDecoder(2, true);
  if (head.size() < 4) return std::nullopt;
  if (head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0) return WideTextDecoder(2, false);
  if (head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0) return WideTextDecoder(2, true);
  return std::nullopt;
}

void WideTextDecoder::decode(std::string_view bytes, std::string& out) {
  for (const char byte : bytes) {
    const int place = big_endian_ ? unit_bytes_ - 1 - bytes_in_unit_ : bytes_in_unit_;
    unit_ |= static_cast<char32_t>(static_cast<uint8_t>(byte)) << (8 * place);
    if (++bytes_in_unit_ < unit_bytes_) continue;
    bytes_in_unit_ = 0;
    add_unit(std::exchange(unit_, 0), out);
  }
}

// Lone surrogates pass through, to be reported with the name that holds them.
void WideTextDecoder::add_unit(char32_t unit, std::string& out) {
  if (const char32_t high = std::exchange(high_surrogate_, 0)) {
    if (is_low_surrogate(unit)) return append_utf8(out, join_surrogates(high, unit));
    append_utf8(out, high);
  }
  if (is_high_surrogate(unit)) {
    high_surrogate_ = unit;
  } else {
    append_utf8(out, unit <= 0x10ffff ? unit : 0xfffd);
  }
}

}  // namespace truestack
