#include "analysis/search.h"

#include <optional>

#include "base/regex.h"
#include "base/text.h"

namespace truestack {

Matches::Matches(const Symbols& symbols, Search search)
    : search_(std::move(search)), matched_(symbols.function_count()) {
  if (search_.text.empty()) return;
  std::optional<Regex> regex;
  if (search_.regex) regex.emplace(search_.text);
  const std::string folded = fold_case(search_.text);
  // Many functions share a file or a name.
  KeyIndex tested;
  std::vector<uint8_t> results;
  const auto found_in = [&](StringId text) {
    const uint32_t row = tested.intern(text.index);
    if (row == results.size())
      results.push_back(regex ? regex->found_in(symbols[text]) : contains(fold_case(symbols[text]), folded));
    return results[row] != 0;
  };
  for (size_t row = 0; row < matched_.size(); ++row) {
    const Function& function = symbols[FunctionId(row)];
    matched_[row] = found_in(function.name) || (function.file && found_in(function.file));
  }
}

Matches::Weight Matches::weigh(const PathTree& paths) const {
  Weight sum;
  for (uint32_t row = 1; row < paths.size();) {
    if (!has(paths.function[row])) {
      ++row;
      continue;
    }
    sum.weight += paths.total.weight(row);
    sum.estimated |= paths.estimated(row);
    row = paths.end[row];
  }
  return sum;
}

}  // namespace truestack
