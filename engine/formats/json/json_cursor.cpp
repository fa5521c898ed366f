#include "formats/json/json_cursor.h"

#include <charconv>

#include "base/error.h"

namespace truestack {
namespace {

std::optional<char32_t> unicode_escape_at(std::string_view raw, size_t at) {
  if (raw.size() < at + 6 || !raw.substr(at).starts_with("\\u")) return std::nullopt;
  uint32_t unit = 0;
  const char* digits = raw.data() + at + 2;
  if (std::from_chars(digits, digits + 4, unit, 16).ptr != digits + 4) return std::nullopt;
  return unit;
}

}  // namespace

void JsonCursor::fail(std::string_view expected) const {
  const std::string found = escape_controls({at_, 1});
  throw Error(concat("The JSON is not valid at byte ", with_commas(position().number), ": expected ",
                     expected, ", found '", found, "'. The file is damaged: save or download it again."));
}

void JsonCursor::fail_too_deep() const {
  throw Error(concat("At byte ", with_commas(position().number),
                     " the JSON is nested deeper than the limit of ", limits::kJsonDepth,
                     " levels, as no supported profile is. Check that this is the right file."));
}

std::string_view JsonCursor::raw_string() {
  if (!take('"')) fail("a string");
  const char* const start = at_;
  const char* stop = find_byte(start, end_, '"', '\\');
  while (stop < end_ && *stop == '\\') stop = find_byte(stop + 2, end_, '"', '\\');
  if (stop == end_) throw NeedMoreBytes();
  at_ = stop + 1;
  return {start, static_cast<size_t>(stop - start)};
}

std::string_view JsonCursor::string(std::string& scratch) {
  const std::string_view raw = raw_string();
  const char* const raw_end = raw.data() + raw.size();
  if (find_byte(raw.data(), raw_end, '\\') == raw_end) return raw;
  constexpr std::string_view kEscapes = "\"\\/bfnrt";
  constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
  scratch.clear();
  for (size_t at = 0; at < raw.size();) {
    if (raw[at] != '\\') {
      scratch += raw[at++];
    } else if (std::optional<char32_t> unit = unicode_escape_at(raw, at)) {
      at += 6;
      const char32_t next = unicode_escape_at(raw, at).value_or(0);
      if (is_high_surrogate(*unit) && is_low_surrogate(next)) {
        unit = join_surrogates(*unit, next);
        at += 6;
      }
      append_utf8(scratch, *unit);
    } else {
      const size_t known = kEscapes.find(raw[at + 1]);
      if (known == std::string_view::npos) {
        at_ = raw.data() + at + 1;
        fail("an escape such as \\n or \\u00e9");
      }
      scratch += kMeanings[known];
      at += 2;
    }
  }
  return scratch;
}

bool JsonCursor::take_word(std::string_view word) {
  const std::string_view rest(at_, end_ - at_);
  if (rest.size() < word.size() && word.starts_with(rest)) throw NeedMoreBytes();
  if (!rest.starts_with(word)) return false;
  at_ += word.size();
  return true;
}

Decimal JsonCursor::odd_number(const char* after) {
  if (after != nullptr) throw NeedMoreBytes();  // it may go on in the next chunk
  // Python writes these for non-finite floats. As a huge number, each fails the reader's range check.
  if (take_word("NaN") || take_word("Infinity") || take_word("-Infinity")) return {1, 400, false};
  fail("a number");
}

std::string JsonCursor::string_or_empty() {
  std::string scratch;
  if (peek() == '"') return std::string(string(scratch));
  skip();
  return {};
}

std::optional<Decimal> JsonCursor::number_if_any() {
  const char first = peek();
  if (is_digit(first) || first == '-') return number();
  skip();
  return std::nullopt;
}

std::optional<int64_t> JsonCursor::integer_if_any(int shift) {
  const std::optional<Decimal> value = number_if_any();
  return value ? value->to_integer(shift) : std::nullopt;
}

// The recursion is bounded by limits::kJsonDepth.
void JsonCursor::skip() {
  switch (peek()) {
    case '"': raw_string(); break;
    case '{': object([this](std::string_view) { skip(); }); break;
    case '[': array([this] { skip(); }); break;
    default:
      if (is_digit(*at_) || *at_ == '-' || *at_ == 'N' || *at_ == 'I') {
        number();
      } else if (!take_word("null") && !take_word("true") && !take_word("false")) {
        fail("a value");
      }
  }
}

}  // namespace truestack
