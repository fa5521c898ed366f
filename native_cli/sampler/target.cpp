#include "sampler/target.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "base/error.h"
#include "os/proc.h"

namespace truestack {
namespace {

std::string process_label(pid_t pid) {
  const std::string description = describe_process(pid);
  return "process " + std::to_string(pid) + (description.empty() ? "" : " (" + description + ")");
}

[[noreturn]] void fail_for_permission(pid_t pid) {
  const std::string scope =
      File::open_to_read("/proc/sys/kernel/yama/ptrace_scope").read_all(1).value_or("0");
  const bool own_process = kill(pid, 0) == 0;
  std::string fix = "Run profcli as the user who owns it, or with sudo";
  if (geteuid() == 0) {
    fix = "In a container, add the capability SYS_PTRACE (docker run --cap-add SYS_PTRACE)";
  } else if (own_process && scope != "0") {
    fix = "kernel.yama.ptrace_scope is " + scope +
          ": use sudo, or launch the program with `profcli record -- COMMAND`";
  } else if (own_process) {
    fix = "Run profcli with sudo";
  }
  throw Error("No permission to read " + process_label(pid) + ". " + fix + ".");
}

}  // namespace

pid_t check_target(int id) {
  const pid_t pid = id > 0 ? process_of_thread(id) : 0;
  if (pid == 0) {
    // /proc may be mounted so as to hide other users' processes.
    if (id > 0 && kill(id, 0) != 0 && errno == EPERM) fail_for_permission(id);
    throw Error("No such process: " + std::to_string(id) + ". `pgrep -af python` lists those that run.");
  }
  if (Task(pid, pid).status().value_or(TaskStatus{}).is_dead()) {
    throw Error("Process " + std::to_string(pid) +
                " has already ended. `pgrep -af python` lists those that run.");
  }
  if (ProcessMemory(pid).is_forbidden()) fail_for_permission(pid);
  return pid;
}

std::optional<Runtime> probe_for_python(pid_t pid, Snapshot& memory, bool search_file) {
  ProcessMemory process(pid);
  if (process.is_forbidden()) fail_for_permission(pid);
  memory.begin(process);
  try {
    return find_runtime(pid, memory, search_file);
  } catch (const Error& error) {
    throw Error("Cannot sample " + process_label(pid) + ": " + error.what());
  }
}

std::string not_python_message(pid_t pid) {
  return "The " + process_label(pid) +
         " is not Python: it has no CPython runtime. `pgrep -af python` lists those that are.";
}

}  // namespace truestack
