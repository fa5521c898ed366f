#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace truestack {

// How many folder and file names two paths share at their ends. Either kind of slash separates them.
size_t shared_path_tail(std::string_view a, std::string_view b);
// Whether one path is the end of the other, as "json/encoder.py" is of "/usr/lib/python3/json/encoder.py".
bool is_same_file(std::string_view a, std::string_view b);

constexpr size_t kNoMatch = SIZE_MAX;
// For each path, the candidate that is the same file in another place: each must share more of its tail with
// the other than with any third path.
std::vector<size_t> match_paths(const std::vector<std::string_view>& paths,
                                const std::vector<std::string_view>& candidates);

}  // namespace truestack
