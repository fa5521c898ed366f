#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "os/clock.h"
#include "os/memory.h"

// Parsers for the text files under /proc. See proc(5).
namespace truestack {

// From `stat`.
struct TaskStatus {
  char state = '?';
  pid_t parent = 0;
  int thread_count = 0;
  int64_t resident_pages = 0;
  Address stack_start = 0;  // chosen afresh by each exec
  int core = -1;            // where it runs, waits to run, or last ran

  bool is_runnable() const { return state == 'R'; }
  bool is_stopped() const { return state == 'T' || state == 't'; }
  bool is_dead() const { return state == 'Z' || state == 'X'; }
};

// From `schedstat`. While it stays the same, a thread that was off its core has not run.
struct Schedule {
  Nanoseconds cpu_time = 0;
  uint64_t turns = 0;  // how often it has been given a core
  bool operator==(const Schedule&) const = default;
};

// From `syscall`.
struct SystemCall {
  int64_t number = -1;  // -1: blocked outside any call, as in a page fault
  std::array<uint64_t, 2> arguments{};
};

// From `maps`: the first page of a file that also has executable pages.
struct MappedImage {
  Address start = 0;
  std::string_view path;
};

std::optional<TaskStatus> parse_task_status(std::string_view text);
std::optional<Schedule> parse_schedule(std::string_view text);
// Nothing if the thread is running.
std::optional<SystemCall> parse_system_call(std::string_view text);
std::vector<MappedImage> parse_mapped_images(std::string_view text);
// Ids between blanks, as in `children`.
std::vector<pid_t> parse_ids(std::string_view text);
// The numbers of one line of `status`, such as "NSpid".
std::vector<pid_t> parse_status_line(std::string_view text, std::string_view key);

}  // namespace truestack
