#include "base/text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>

namespace truestack {
namespace {

constexpr char32_t kReplacement = 0xfffd;

char32_t from_windows_1252(uint8_t byte) {
  constexpr std::u16string_view kFrom0x80 = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  static_assert(kFrom0x80.size() == 32);
  return byte >= 0x80 && byte < 0xa0 ? kFrom0x80[byte - 0x80] : byte;
}

bool is_surrogate(char32_t character) { return is_high_surrogate(character) || is_low_surrogate(character); }

// The length of the UTF-8 sequence at `at`, or 0 if there is none. Surrogates pass.
size_t decode_sequence(std::string_view text, size_t at, char32_t& character) {
  const auto lead = static_cast<uint8_t>(text[at]);
  character = lead;
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (length > text.size() - at) return 0;
  character = lead & (0x7f >> length);
  for (size_t i = 1; i < length; ++i) {
    if ((text[at + i] & 0xc0) != 0x80) return 0;
    character = character << 6 | (text[at + i] & 0x3f);
  }
  constexpr std::array<char32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
  return character >= kSmallest[length] && character <= 0x10ffff ? length : 0;
}

bool is_control(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<int64_t> parse_integer(std::string_view text) {
  int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

std::string with_commas(uint64_t number) {
  std::string text = std::to_string(number);
  for (size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, 1, ',');
  return text;
}

std::string with_decimals(double number, int decimals) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, number);
  return text.data();
}

std::string number_text(double number) {
  if (std::abs(number) < 9e18 && number == std::floor(number)) {
    return std::to_string(static_cast<int64_t>(number));
  }
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.15g", number);
  return text.data();
}

void append_utf8(std::string& out, char32_t character) {
  if (character < 0x80) {
    out += static_cast<char>(character);
    return;
  }
  const int trailing = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  out += static_cast<char>((0xff80 >> trailing) | (character >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((character >> (6 * i)) & 0x3f));
}

char32_t next_character(std::string_view text, size_t& at) {
  char32_t character = 0;
  const size_t length = decode_sequence(text, at, character);
  if (length == 0) return from_windows_1252(static_cast<uint8_t>(text[at++]));
  at += length;
  // Python carries a file name's undecodable bytes in these surrogates.
  if (character >= 0xdc80 && character <= 0xdcff) return from_windows_1252(character & 0xff);
  return is_surrogate(character) ? kReplacement : character;
}

bool is_valid_utf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    char32_t character = 0;
    const size_t length = decode_sequence(text, at, character);
    if (length == 0 || is_surrogate(character)) return false;
    at += length;
  }
  return true;
}

std::string to_valid_utf8(std::string_view text) {
  std::string out;
  for (size_t at = 0; at < text.size();) append_utf8(out, next_character(text, at));
  return out;
}

std::string escape_controls(std::string_view text) {
  std::string out;
  for (size_t at = 0; at < text.size();) {
    const char32_t character = next_character(text, at);
    if (!is_control(character)) {
      append_utf8(out, character);
      continue;
    }
    const bool one_byte = character < 0x100;
    out += one_byte ? "\\x" : "\\u";
    for (int shift = one_byte ? 4 : 12; shift >= 0; shift -= 4)
      out += "0123456789abcdef"[character >> shift & 15];
  }
  return out;
}

std::string shortened(std::string_view text, size_t characters) {
  size_t at = 0;
  size_t before_last = 0;
  for (size_t count = 0; count < characters && at < text.size(); ++count) {
    before_last = at;
    next_character(text, at);
  }
  return at == text.size() ? std::string(text) : concat(text.substr(0, before_last), "…");
}

char32_t fold_case(char32_t c) {
  const bool upper = (c >= 'A' && c <= 'Z') || (c >= 0xc0 && c <= 0xde && c != 0xd7) ||
                     (c >= 0x391 && c <= 0x3a9) || (c >= 0x410 && c <= 0x42f);
  return upper ? c + 32 : c >= 0x400 && c < 0x410 ? c + 80 : c;
}

std::string fold_case(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  for (size_t at = 0; at < text.size();) append_utf8(out, fold_case(next_character(text, at)));
  return out;
}

std::string escape_markup(std::string_view text) {
  std::string out;
  for (const char byte : escape_controls(text)) {
    switch (byte) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      case '\'': out += "&#39;"; break;
      default: out += byte;
    }
  }
  return out;
}

}  // namespace truestack
