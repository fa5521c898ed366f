#include "os/proc.h"

#include <dirent.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "base/error.h"

namespace truestack {
namespace {

constexpr size_t kMaxProcFileSize = 16 << 20;

std::string task_file_name(pid_t tid, std::string_view name) {
  return "task/" + std::to_string(tid) + "/" + std::string(name);
}

template <typename Parser>
auto reread_and_parse(const File& file, Parser parse) {
  std::array<char, 1024> text;
  const ssize_t size = pread(file.descriptor(), text.data(), text.size(), 0);
  return parse(std::string_view(text.data(), std::max<ssize_t>(size, 0)));
}

}  // namespace

std::string proc_path(pid_t pid, std::string_view name) {
  return "/proc/" + std::to_string(pid) + "/" + std::string(name);
}

std::string read_proc_file(pid_t pid, std::string_view name) {
  return File::open_to_read(proc_path(pid, name)).read_all(kMaxProcFileSize).value_or("");
}

std::string read_proc_link(pid_t pid, std::string_view name) {
  std::array<char, PATH_MAX> text;
  const ssize_t size = readlink(proc_path(pid, name).c_str(), text.data(), text.size());
  return {text.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

std::vector<pid_t> list_threads(pid_t pid) {
  std::vector<pid_t> tids;
  DIR* folder = opendir(proc_path(pid, "task").c_str());
  if (folder == nullptr) return tids;
  while (const dirent* entry = readdir(folder)) {
    const auto tid = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    if (tid > 0) tids.push_back(tid);
  }
  closedir(folder);
  return tids;
}

std::vector<pid_t> list_children(pid_t pid, pid_t tid) {
  return parse_ids(read_proc_file(pid, task_file_name(tid, "children")));
}

pid_t process_of_thread(pid_t tid) {
  const std::vector<pid_t> ids = parse_status_line(read_proc_file(tid, "status"), "Tgid");
  return ids.empty() ? 0 : ids.front();
}

pid_t inner_thread_id(pid_t pid, pid_t tid) {
  const std::vector<pid_t> ids =
      parse_status_line(read_proc_file(pid, task_file_name(tid, "status")), "NSpid");
  return ids.empty() ? tid : ids.back();
}

std::string describe_process(pid_t pid) { return describe_command(read_proc_file(pid, "cmdline")); }

std::string describe_command(std::string text) {
  constexpr size_t kLongest = 80;
  const size_t folder_end = text.rfind('/', text.find('\0'));
  if (folder_end != std::string::npos) text.erase(0, folder_end + 1);
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
  text.erase(text.find_last_not_of(' ') + 1);
  if (text.size() <= kLongest) return text;
  size_t cut = kLongest;
  while (cut > 0 && (text[cut] & 0xC0) == 0x80) --cut;
  return text.substr(0, cut) + "...";
}

std::optional<clockid_t> process_cpu_clock(pid_t pid) {
  clockid_t clock{};
  return clock_getcpuclockid(pid, &clock) == 0 ? std::optional(clock) : std::nullopt;
}

void check_proc_support() {
  const pid_t self = getpid();
  if (parse_schedule(read_proc_file(self, "schedstat")).value_or(Schedule{}).turns == 0) {
    throw Error(
        "This kernel does not fill in /proc/PID/schedstat, without which no stack can be trusted. Use a "
        "kernel built with CONFIG_SCHED_INFO, as those of the common distributions are.");
  }
  if (access(proc_path(self, "syscall").c_str(), F_OK) != 0) {
    throw Error("This kernel has no /proc/PID/syscall. Use one built with CONFIG_HAVE_ARCH_TRACEHOOK.");
  }
}

void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

Task::Task(pid_t pid, pid_t tid)
    : pid_(pid),
      tid_(tid),
      status_(open_file("stat")),
      schedule_(open_file("schedstat")),
      system_call_(open_file("syscall")),
      lacks_descriptors_(!system_call_ && errno == EMFILE) {}

File Task::open_file(std::string_view name) const {
  return File::open_to_read(proc_path(pid_, task_file_name(tid_, name)));
}

std::optional<TaskStatus> Task::status() const { return reread_and_parse(status_, parse_task_status); }

std::optional<Schedule> Task::schedule() const { return reread_and_parse(schedule_, parse_schedule); }

std::vector<pid_t> Task::children() {
  if (!children_) children_ = open_file("children");
  char first = 0;
  return pread(children_.descriptor(), &first, 1, 0) == 0 ? std::vector<pid_t>() : list_children(pid_, tid_);
}

std::optional<SystemCall> Task::system_call() const {
  return reread_and_parse(system_call_, parse_system_call);
}

}  // namespace truestack
