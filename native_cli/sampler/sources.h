#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

namespace truestack {

// Whether the file is neither in the standard library nor in an installed package.
bool is_programs_own_file(std::string_view file);

// Fetches the source of the program's own files, each once, within a budget.
class SourceCollector {
 public:
  // `file` is as the target names it. Nothing if it was given before or is not to be stored.
  std::optional<std::string> fetch(pid_t pid, const std::string& file);
  bool ran_out_of_room() const { return ran_out_of_room_; }

 private:
  std::unordered_set<std::string> stored_;
  size_t bytes_stored_ = 0;
  bool ran_out_of_room_ = false;
};

}  // namespace truestack
