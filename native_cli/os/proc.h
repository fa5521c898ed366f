#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "os/file.h"
#include "os/proc_text.h"

// What /proc tells about processes and threads. Any of them may vanish at any time, which gives an empty
// answer and no error.
namespace truestack {

std::string proc_path(pid_t pid, std::string_view name);
std::string read_proc_file(pid_t pid, std::string_view name);
std::string read_proc_link(pid_t pid, std::string_view name);

std::vector<pid_t> list_threads(pid_t pid);
std::vector<pid_t> list_children(pid_t pid, pid_t tid);
// The process that a thread belongs to, or 0.
pid_t process_of_thread(pid_t tid);
// The id that a thread has for itself, which differs from ours inside a container.
pid_t inner_thread_id(pid_t pid, pid_t tid);
// The program's name and arguments, cut to the length of a label.
std::string describe_process(pid_t pid);
// The same, from arguments that each end in a NUL.
std::string describe_command(std::string text);
// The clock of the CPU time that all its threads have used.
std::optional<clockid_t> process_cpu_clock(pid_t pid);

// Throws if this kernel lacks a file that sampling depends on.
void check_proc_support();
// Each thread takes three descriptors. Call it after launching the target, which would inherit the limit.
void raise_descriptor_limit();

// One thread. Its files stay open, which makes them several times quicker to read, and means that a later
// thread with the same id is never mistaken for it.
class Task {
 public:
  Task(pid_t pid, pid_t tid);

  pid_t tid() const { return tid_; }
  // If so it seems to have ended, but has not.
  bool lacks_descriptors() const { return lacks_descriptors_; }
  std::optional<TaskStatus> status() const;
  std::optional<Schedule> schedule() const;
  // Nothing if it is running. An answer proves that it was off its core.
  std::optional<SystemCall> system_call() const;
  // The processes that it started. The first call opens a fourth file.
  std::vector<pid_t> children();

 private:
  File open_file(std::string_view name) const;

  pid_t pid_;
  pid_t tid_;
  File status_;
  File schedule_;
  File system_call_;
  File children_;
  bool lacks_descriptors_;
};

}  // namespace truestack
