#include "analysis/path_matching.h"

#include <algorithm>
#include <map>

namespace truestack {
namespace {

std::string_view take_last_name(std::string_view& path) {
  const size_t slash = path.find_last_of("/\\");
  const std::string_view name = path.substr(slash + 1);
  path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
  return name;
}

size_t count_names(std::string_view path) {
  while (path.starts_with("./") || path.starts_with("../")) path.remove_prefix(path.find('/') + 1);
  return shared_path_tail(path, path);
}

struct BestMatch {
  size_t index = kNoMatch;
  size_t score = 0;

  void offer(size_t other, size_t other_score) {
    if (other_score == score) index = kNoMatch;
    if (other_score > score) *this = {other, other_score};
  }
};

}  // namespace

size_t shared_path_tail(std::string_view a, std::string_view b) {
  size_t shared = 0;
  while (!a.empty() && !b.empty() && take_last_name(a) == take_last_name(b)) ++shared;
  return shared;
}

bool is_same_file(std::string_view a, std::string_view b) {
  return shared_path_tail(a, b) >= std::max<size_t>(1, std::min(count_names(a), count_names(b)));
}

std::vector<size_t> match_paths(const std::vector<std::string_view>& paths,
                                const std::vector<std::string_view>& candidates) {
  // Every package has an __init__.py, so that name needs its folder.
  const auto key_of = [](std::string_view path) {
    const std::string_view name = take_last_name(path);
    return std::pair(name, name == "__init__.py" ? take_last_name(path) : std::string_view());
  };
  std::map<std::pair<std::string_view, std::string_view>, std::vector<size_t>> by_name;
  for (size_t i = 0; i < candidates.size(); ++i) by_name[key_of(candidates[i])].push_back(i);
  std::vector<BestMatch> for_path(paths.size());
  std::vector<BestMatch> for_candidate(candidates.size());
  for (size_t i = 0; i < paths.size(); ++i) {
    for (const size_t j : by_name[key_of(paths[i])]) {
      const size_t score = paths[i] == candidates[j] ? SIZE_MAX : shared_path_tail(paths[i], candidates[j]);
      for_path[i].offer(j, score);
      for_candidate[j].offer(i, score);
    }
  }
  std::vector<size_t> matches(paths.size(), kNoMatch);
  for (size_t i = 0; i < paths.size(); ++i) {
    const size_t j = for_path[i].index;
    if (j != kNoMatch && for_candidate[j].index == i) matches[i] = j;
  }
  return matches;
}

}  // namespace truestack
