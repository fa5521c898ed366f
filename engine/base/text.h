#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace truestack {

inline void append_piece(std::string& out, std::string_view piece) { out += piece; }
inline void append_piece(std::string& out, char piece) { out += piece; }
template <std::integral Number>
void append_piece(std::string& out, Number piece) {
  out += std::to_string(piece);
}

// Joins strings, characters and integers. Streams and fmt would double the size of the WebAssembly module.
template <typename... Pieces>
std::string concat(const Pieces&... pieces) {
  std::string out;
  (append_piece(out, pieces), ...);
  return out;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
inline bool is_blank(char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r'; }
std::string_view trimmed(std::string_view text);
// The whole text as a decimal integer.
std::optional<int64_t> parse_integer(std::string_view text);
// 1234567 as "1,234,567".
std::string with_commas(uint64_t number);
std::string with_decimals(double number, int decimals);
// The number as JSON and folded text spell it.
std::string number_text(double number);

inline bool is_high_surrogate(char32_t unit) { return unit >= 0xd800 && unit < 0xdc00; }
inline bool is_low_surrogate(char32_t unit) { return unit >= 0xdc00 && unit < 0xe000; }
inline char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}
void append_utf8(std::string& out, char32_t character);
// The character at `at`, which is moved past it. A byte that is not UTF-8 is read as Windows-1252.
char32_t next_character(std::string_view text, size_t& at);
bool is_valid_utf8(std::string_view text);
std::string to_valid_utf8(std::string_view text);
// Spells control characters and text direction overrides as escapes, so that they cannot act on a terminal.
std::string escape_controls(std::string_view text);
// At most `characters` long, ending in an ellipsis if it was cut.
std::string shortened(std::string_view text, size_t characters);
// Lower case for ASCII, Latin-1, Greek and Cyrillic.
char32_t fold_case(char32_t character);
std::string fold_case(std::string_view text);
// Text that stays text inside an HTML or XML element or attribute.
std::string escape_markup(std::string_view text);

}  // namespace truestack
