#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/decimal.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/reader.h"
#include "model/damage.h"

namespace truestack {

// Reads JSON values straight from a window, without building a tree. Running out of bytes throws
// NeedMoreBytes, and bad syntax throws an Error with its position.
//
// It exists because a general parser reads the long arrays of a profile at a tenth of the speed. Unlike one,
// it lets through what profilers really write: invalid UTF-8, raw control characters, NaN and Infinity.
class JsonCursor {
 public:
  explicit JsonCursor(const Window& window)
      : begin_(window.bytes.data()),
        at_(begin_),
        end_(begin_ + window.bytes.size()),
        offset_(window.offset) {}

  // The next byte that is not white space.
  char peek() {
    if (static_cast<uint8_t>(*at_) <= ' ') [[unlikely]] {
      while (is_blank(*at_)) ++at_;
      if (at_ == end_) throw NeedMoreBytes();
    }
    return *at_;
  }
  bool take(char symbol) {
    if (peek() != symbol) return false;
    ++at_;
    return true;
  }
  void expect(char symbol) {
    if (!take(symbol)) fail(std::string{'\'', symbol, '\''});
  }

  // The view is into the window, or into `scratch` if the string has escapes.
  std::string_view string(std::string& scratch);
  // The string as it is spelled, without its quotes.
  std::string_view raw_string();
  Decimal number() {
    peek();
    Decimal value;
    const char* after = parse_decimal(at_, value);
    if (after == nullptr || after >= end_) [[unlikely]] {
      return odd_number(after);
    }
    at_ = after;
    return value;
  }
  // For optional fields: a value of another type, such as null, is skipped.
  std::string string_or_empty();
  std::optional<Decimal> number_if_any();
  std::optional<int64_t> integer_if_any(int shift = 0);
  double double_or_zero() { return number_if_any().value_or(Decimal{}).to_double(); }
  void skip();

  // Calls `member(key)` for each member; it must read or skip the value.
  template <typename Member>
  void object(const Member& member) {
    std::string scratch;
    each('{', '}', [&] {
      const std::string_view key = string(scratch);
      expect(':');
      member(key);
    });
  }
  template <typename Element>
  void array(const Element& element) {
    each('[', ']', element);
  }

  [[noreturn]] void fail(std::string_view expected) const;
  [[noreturn]] void fail_too_deep() const;
  Position position() const { return at_byte(offset_ + used()); }
  size_t used() const { return at_ - begin_; }
  const char* at() const { return at_; }
  const char* end() const { return end_; }
  void move_to(const char* at) { at_ = at; }

 private:
  template <typename Item>
  void each(char open, char close, const Item& item) {
    expect(open);
    if (take(close)) return;
    if (++depth_ > limits::kJsonDepth) fail_too_deep();
    do {
      item();
    } while (take(','));
    expect(close);
    --depth_;
  }
  Decimal odd_number(const char* after);
  bool take_word(std::string_view word);

  const char* begin_;
  const char* at_;
  const char* end_;
  uint64_t offset_;
  size_t depth_ = 0;
};

}  // namespace truestack
