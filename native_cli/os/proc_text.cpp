#include "os/proc_text.h"

#include <algorithm>
#include <charconv>

namespace truestack {
namespace {

class ProcWords {
 public:
  explicit ProcWords(std::string_view text) : text_(text) {}

  std::string_view next() {
    text_ = rest();
    size_t length = 0;
    while (length < text_.size() && !is_blank(text_[length])) ++length;
    const std::string_view word = text_.substr(0, length);
    text_.remove_prefix(length);
    return word;
  }

  ProcWords& skip(int count) {
    while (count-- > 0) next();
    return *this;
  }

  // Whatever follows the digits in the same word is passed over.
  template <typename T>
  bool number(T& value, int base = 10) {
    std::string_view word = next();
    if (word.starts_with("0x")) word.remove_prefix(2);
    return std::from_chars(word.data(), word.data() + word.size(), value, base).ec == std::errc();
  }

  std::string_view rest() const {
    std::string_view text = text_;
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    return text;
  }

 private:
  static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
  std::string_view text_;
};

std::string_view take_proc_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace

std::optional<TaskStatus> parse_task_status(std::string_view text) {
  // The name before it may hold anything, brackets too.
  const size_t name_end = text.rfind(')');
  if (name_end == std::string_view::npos) return std::nullopt;
  ProcWords words(text.substr(name_end + 1));
  const std::string_view state = words.next();
  if (state.size() != 1) return std::nullopt;
  TaskStatus status{.state = state[0]};
  const bool complete = words.number(status.parent) && words.skip(15).number(status.thread_count) &&
                        words.skip(3).number(status.resident_pages) &&
                        words.skip(3).number(status.stack_start) && words.skip(10).number(status.core);
  return complete ? std::optional(status) : std::nullopt;
}

std::optional<Schedule> parse_schedule(std::string_view text) {
  ProcWords words(text);
  Schedule schedule;
  const bool complete = words.number(schedule.cpu_time) && words.skip(1).number(schedule.turns);
  return complete ? std::optional(schedule) : std::nullopt;
}

std::optional<SystemCall> parse_system_call(std::string_view text) {
  ProcWords words(text);
  SystemCall call;
  if (!words.number(call.number)) return std::nullopt;
  if (call.number < 0) return SystemCall{};
  const bool complete = words.number(call.arguments[0], 16) && words.number(call.arguments[1], 16);
  return complete ? std::optional(call) : std::nullopt;
}

std::vector<MappedImage> parse_mapped_images(std::string_view text) {
  std::vector<MappedImage> images;
  MappedImage candidate;
  while (!text.empty()) {
    ProcWords words(take_proc_line(text));
    Address start = 0;
    uint64_t offset = 0;
    if (!words.number(start, 16)) continue;
    const bool executable = words.next().find('x') != std::string_view::npos;
    if (!words.number(offset, 16)) continue;
    const std::string_view path = words.skip(2).rest();
    if (!path.starts_with('/')) continue;
    if (offset == 0 && path != candidate.path) candidate = {start, path};
    if (executable && path == candidate.path) {
      images.push_back(candidate);
      candidate = {};
    }
  }
  return images;
}

std::vector<pid_t> parse_ids(std::string_view text) {
  std::vector<pid_t> ids;
  ProcWords words(text);
  for (pid_t id = 0; words.number(id);) ids.push_back(id);
  return ids;
}

std::vector<pid_t> parse_status_line(std::string_view text, std::string_view key) {
  while (!text.empty()) {
    const std::string_view line = take_proc_line(text);
    if (line.starts_with(key) && line.substr(key.size()).starts_with(':')) {
      return parse_ids(line.substr(key.size() + 1));
    }
  }
  return {};
}

}  // namespace truestack
