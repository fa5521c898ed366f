#include "analysis/function_matching.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "analysis/path_matching.h"
#include "base/merge_sort.h"
#include "base/text.h"

namespace truestack {
namespace {

// Each round pairs what the rounds before it left.
enum class Round : uint8_t {
  kSameLine,
  kMovedLine,    // several of one name in a file are paired in their order
  kUnqualified,  // Python has qualified names only from 3.11
  kRenamedFile,  // both files have no partner, and the name is unique among such files
};

class FunctionMatcher {
 public:
  FunctionMatcher(const Symbols& before, const Symbols& after) : sides_{{{before}, {after}}} {
    for (Side& side : sides_) side.partners.resize(side.symbols.function_count());
    const std::vector<std::string_view> old_files = files_of(before);
    const std::vector<std::string_view> new_files = files_of(after);
    const std::vector<size_t> matches = match_paths(old_files, new_files);
    for (size_t i = 0; i < old_files.size(); ++i) {
      if (matches[i] != kNoMatch)
        sides_[0].file_pairs[old_files[i]] = sides_[1].file_pairs[new_files[matches[i]]] = i + 2;
    }
    for (Side& side : sides_) side.file_pairs[""] = 1;
  }

  std::vector<FunctionId> match() {
    for (const Round round : {Round::kSameLine, Round::kMovedLine, Round::kUnqualified, Round::kRenamedFile})
      pair_up(round);
    return std::move(sides_[0].partners);
  }

 private:
  struct Side {
    const Symbols& symbols;
    std::vector<FunctionId> partners;
    std::map<std::string_view, size_t> file_pairs;  // 0 for a file with no partner
  };

  void pair_up(Round round) {
    std::map<std::tuple<size_t, std::string_view, int32_t>, std::array<std::vector<FunctionId>, 2>> groups;
    for (size_t which = 0; which < sides_.size(); ++which) {
      Side& side = sides_[which];
      for (size_t row = 0; row < side.partners.size(); ++row) {
        const FunctionId id(row);
        const size_t file = side.file_pairs[side.symbols.file(id)];
        if (side.partners[row] || (file == 0) != (round == Round::kRenamedFile)) continue;
        if (file == 1 && round == Round::kUnqualified) continue;
        std::string_view name = side.symbols.name(id);
        if (round == Round::kUnqualified) name.remove_prefix(name.rfind('.') + 1);
        groups[{file, name, round == Round::kSameLine ? side.symbols[id].first_line : 0}][which].push_back(
            id);
      }
    }
    for (auto& [key, group] : groups) {
      if (round >= Round::kUnqualified && !is_sure_pair(round, group)) continue;
      for (size_t which = 0; which < sides_.size(); ++which) {
        const Symbols& symbols = sides_[which].symbols;
        merge_sort(group[which].begin(), group[which].end(),
                   [&](FunctionId a, FunctionId b) { return symbols[a].first_line < symbols[b].first_line; });
      }
      for (size_t i = 0; i < std::min(group[0].size(), group[1].size()); ++i) {
        sides_[0].partners[group[0][i].index] = group[1][i];
        sides_[1].partners[group[1][i].index] = group[0][i];
      }
    }
  }

  bool is_sure_pair(Round round, const std::array<std::vector<FunctionId>, 2>& group) const {
    if (group[0].size() != 1 || group[1].size() != 1) return false;
    const auto both = [&](const auto& test) {
      return test(sides_[0].symbols, group[0][0]) && test(sides_[1].symbols, group[1][0]);
    };
    if (round == Round::kUnqualified)
      return !both([](const Symbols& symbols, FunctionId id) { return contains(symbols.name(id), "."); });
    // Two libraries can each have a function of one name.
    return both([](const Symbols& symbols, FunctionId id) {
      return !contains(symbols.file(id), "-packages") && !contains(symbols.file(id), "/lib/python");
    });
  }

  std::array<Side, 2> sides_;
};

}  // namespace

std::vector<std::string_view> files_of(const Symbols& symbols) {
  KeyIndex seen;
  std::vector<std::string_view> files;
  for (size_t row = 0; row < symbols.function_count(); ++row) {
    const StringId file = symbols[FunctionId(row)].file;
    if (!symbols[file].empty() && seen.intern(file.index) == files.size()) files.push_back(symbols[file]);
  }
  return files;
}

std::vector<FunctionId> match_functions(const Symbols& before, const Symbols& after) {
  return FunctionMatcher(before, after).match();
}

std::vector<FunctionId> functions_named(const Symbols& symbols, std::string_view name) {
  std::vector<FunctionId> exact;
  std::vector<FunctionId> in_a_class;
  const std::string method = concat('.', name);
  const std::string built_in = concat('.', name, '>');
  for (size_t row = 0; row < symbols.function_count(); ++row) {
    const std::string_view own = symbols.name(FunctionId(row));
    if (own == name) exact.emplace_back(row);
    if (own.ends_with(method) || own.ends_with(built_in)) in_a_class.emplace_back(row);
  }
  return exact.empty() ? in_a_class : exact;
}

}  // namespace truestack
