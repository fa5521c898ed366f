#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace truestack {

// A regular expression that ignores case and never backtracks: a search takes time in proportion to the
// text and the pattern. std::regex can take forever, and RE2 is not packaged for WebAssembly.
// It knows | () (?:) * + ? {m,n} . [] ^ $ \b \B and \d \w \s with their opposites.
class Regex {
 public:
  // Throws an Error that says what is wrong with the pattern.
  explicit Regex(std::string_view pattern);
  bool found_in(std::string_view text);

 private:
  enum class Op : uint8_t { kCharacter, kFork, kJump, kStart, kEnd, kBoundary, kNoBoundary };
  struct CharacterSet {
    std::vector<std::pair<char32_t, char32_t>> ranges;
    bool negated = false;
    bool has(char32_t character) const;
  };
  // `argument` is a set's number, or a distance to jump: code can then be copied for {m,n}.
  struct Instruction {
    Op op;
    int32_t argument = 0;
  };
  class Compiler;

  bool advance_to_characters(char32_t before, char32_t after);

  std::vector<Instruction> code_;
  std::vector<CharacterSet> sets_;
  std::vector<uint32_t> pending_;
  std::vector<uint32_t> at_characters_;
  std::vector<uint64_t> visited_at_step_;
  uint64_t step_ = 0;
};

}  // namespace truestack
