#include "base/regex.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace truestack {
namespace {

constexpr char32_t kLastCharacter = 0x10ffff;
constexpr char32_t kOutsideText = kLastCharacter + 1;

bool is_word_character(char32_t c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || c == '_' || (c >= 0xc0 && c != kOutsideText);
}

}  // namespace

class Regex::Compiler {
 public:
  using Code = std::vector<Instruction>;
  Compiler(std::string_view pattern, std::vector<CharacterSet>& sets) : pattern_(pattern), sets_(sets) {}

  Code compile() {
    Code code = alternatives(0);
    if (!done()) fail("a ) has no matching (");
    return code;
  }

 private:
  static constexpr int kMostNesting = 50;
  static constexpr int64_t kUnbounded = -1;

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(concat("The regular expression fails at character ", at_, ": ", cause,
                       ". Correct it, or search for plain text."));
  }
  bool done() const { return at_ == pattern_.size(); }
  bool next_is(char symbol) const { return !done() && pattern_[at_] == symbol; }
  bool take(std::string_view symbols) {
    if (!pattern_.substr(at_).starts_with(symbols)) return false;
    at_ += symbols.size();
    return true;
  }
  static int32_t length(const Code& code) { return static_cast<int32_t>(code.size()); }
  void append(Code& code, const Code& more) const {
    code.insert(code.end(), more.begin(), more.end());
    if (code.size() > limits::kRegexStates) fail("it is too large");
  }

  Code alternatives(int nesting) {
    if (nesting > kMostNesting) fail("its groups are nested too deeply");
    Code code = sequence(nesting);
    while (take("|")) {
      const Code other = sequence(nesting);
      code.insert(code.begin(), {Op::kFork, length(code) + 2});
      code.push_back({Op::kJump, length(other) + 1});
      append(code, other);
    }
    return code;
  }

  Code sequence(int nesting) {
    Code code;
    while (!done() && !next_is('|') && !next_is(')')) append(code, repeated(atom(nesting)));
    return code;
  }

  Code repeated(const Code& body) {
    int64_t least = 0;
    int64_t most = kUnbounded;
    if (take("+")) {
      least = 1;
    } else if (take("?")) {
      most = 1;
    } else if (!take("*") && !counted(least, most)) {
      return body;
    }
    take("?");  // being lazy does not change whether it matches
    Code code;
    for (int64_t i = 0; i < least; ++i) append(code, body);
    for (int64_t i = least; i < (most == kUnbounded ? least + 1 : most); ++i) {
      code.push_back({Op::kFork, length(body) + (most == kUnbounded ? 2 : 1)});
      append(code, body);
    }
    if (most == kUnbounded) code.push_back({Op::kJump, -length(body) - 1});
    return code;
  }

  bool counted(int64_t& least, int64_t& most) {
    const size_t close = next_is('{') ? pattern_.find('}', at_) : std::string_view::npos;
    if (close == std::string_view::npos) return false;
    const std::string_view inside = pattern_.substr(at_ + 1, close - at_ - 1);
    const size_t comma = inside.find(',');
    const auto low = parse_integer(inside.substr(0, comma));
    const auto high = comma == std::string_view::npos ? low : parse_integer(inside.substr(comma + 1));
    if (!low || (!high && comma + 1 != inside.size())) return false;
    if (*low < 0 || (high && *high < *low)) fail("a {least,most} is in the wrong order");
    if (high.value_or(*low) > static_cast<int64_t>(limits::kRegexStates)) fail("it is too large");
    least = *low;
    most = high.value_or(kUnbounded);
    at_ = close + 1;
    return true;
  }

  Code atom(int nesting) {
    if (take("(?:") || take("(")) {
      if (next_is('?')) fail("look-around and flags are not supported");
      Code code = alternatives(nesting + 1);
      if (!take(")")) fail("a ( has no matching )");
      return code;
    }
    if (take("^")) return {{Op::kStart}};
    if (take("$")) return {{Op::kEnd}};
    if (take("\\b")) return {{Op::kBoundary}};
    if (take("\\B")) return {{Op::kNoBoundary}};
    if (next_is('*') || next_is('+') || next_is('?')) fail("there is nothing to repeat");
    CharacterSet set;
    if (take(".")) {
      set.negated = true;
    } else if (take("[")) {
      set.negated = take("^");
      do {
        add_member(set, true);
      } while (!take("]"));
    } else {
      add_member(set, false);
    }
    sets_.push_back(std::move(set));
    return {{Op::kCharacter, static_cast<int32_t>(sets_.size() - 1)}};
  }

  void add_member(CharacterSet& set, bool in_brackets) {
    if (add_class(set, 'd', {{'0', '9'}}) || add_class(set, 's', {{'\t', '\r'}, {' ', ' '}}) ||
        add_class(set, 'w', {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}, {0xc0, kLastCharacter}})) {
      return;
    }
    const char32_t first = literal();
    const bool is_range = in_brackets && !pattern_.substr(at_).starts_with("-]") && take("-");
    const char32_t last = is_range ? literal() : first;
    if (last < first) fail("a range is in the wrong order");
    set.ranges.emplace_back(first, last);
    for (char32_t c = first; c <= std::min<char32_t>(last, 0x42f); ++c) {
      if (fold_case(c) > last) set.ranges.emplace_back(fold_case(c), fold_case(c));
    }
  }

  bool add_class(CharacterSet& set, char letter, const std::vector<std::pair<char32_t, char32_t>>& ranges) {
    if (take(concat('\\', letter))) {
      set.ranges.insert(set.ranges.end(), ranges.begin(), ranges.end());
      return true;
    }
    if (!take(concat('\\', static_cast<char>(letter - 32)))) return false;
    char32_t from = 0;
    for (const auto& [first, last] : ranges) {
      set.ranges.emplace_back(from, first - 1);
      from = last + 1;
    }
    set.ranges.emplace_back(from, kLastCharacter);
    return true;
  }

  char32_t literal() {
    const bool escaped = take("\\");
    if (done()) fail(escaped ? "it ends in a backslash" : "a [ has no matching ]");
    const char32_t character = next_character(pattern_, at_);
    if (escaped && character == 't') return '\t';
    if (escaped && character == 'n') return '\n';
    if (escaped && character < 0x80 && character != '_' && is_word_character(fold_case(character))) {
      fail("back-references and this escape are not supported");
    }
    return character;
  }

  std::string_view pattern_;
  std::vector<CharacterSet>& sets_;
  size_t at_ = 0;
};

bool Regex::CharacterSet::has(char32_t character) const {
  return negated != std::any_of(ranges.begin(), ranges.end(), [&](const auto& range) {
           return character >= range.first && character <= range.second;
         });
}

Regex::Regex(std::string_view pattern) {
  code_ = Compiler(pattern, sets_).compile();
  visited_at_step_.resize(code_.size());
}

// Runs the pending states up to the instructions that need a character. True if one reaches the end.
bool Regex::advance_to_characters(char32_t before, char32_t after) {
  ++step_;
  at_characters_.clear();
  while (!pending_.empty()) {
    const uint32_t state = pending_.back();
    pending_.pop_back();
    if (state == code_.size()) return true;
    if (std::exchange(visited_at_step_[state], step_) == step_) continue;
    const auto [op, argument] = code_[state];
    bool goes_on = false;
    switch (op) {
      case Op::kCharacter: at_characters_.push_back(state); break;
      case Op::kFork: goes_on = true; [[fallthrough]];
      case Op::kJump: pending_.push_back(state + argument); break;
      case Op::kStart: goes_on = before == kOutsideText; break;
      case Op::kEnd: goes_on = after == kOutsideText; break;
      case Op::kBoundary: goes_on = is_word_character(before) != is_word_character(after); break;
      case Op::kNoBoundary: goes_on = is_word_character(before) == is_word_character(after); break;
    }
    if (goes_on) pending_.push_back(state + 1);
  }
  return false;
}

bool Regex::found_in(std::string_view text) {
  pending_.clear();
  char32_t before = kOutsideText;
  for (size_t at = 0;;) {
    const char32_t character = at < text.size() ? fold_case(next_character(text, at)) : kOutsideText;
    pending_.push_back(0);
    if (advance_to_characters(before, character)) return true;
    if (character == kOutsideText) return false;
    for (const uint32_t state : at_characters_) {
      if (sets_[code_[state].argument].has(character)) pending_.push_back(state + 1);
    }
    before = character;
  }
}

}  // namespace truestack
