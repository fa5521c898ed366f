#include "sampler/wait_reason.h"

#include <algorithm>
#include <array>

#include "cpython/simple_queue.h"
#include "os/proc.h"

namespace truestack {
namespace {

// Modules whose functions block on behalf of their caller.
constexpr std::array<std::string_view, 10> kBlockingModules{
    "/threading.py",
    "/queue.py",
    "/selectors.py",
    "/subprocess.py",
    "/multiprocessing/queues.py",
    "/multiprocessing/connection.py",
    "/multiprocessing/synchronize.py",
    "/multiprocessing/process.py",
    "/multiprocessing/popen_fork.py",
    "/multiprocessing/popen_forkserver.py",
};

// The module, if the file lies directly in a standard library: .../python3.N/MODULE.
std::string_view blocking_module_of(const Code& code) {
  for (const std::string_view module : kBlockingModules) {
    if (!code.file.ends_with(module)) continue;
    std::string_view folder(code.file.data(), code.file.size() - module.size());
    folder.remove_prefix(folder.rfind('/') + 1);
    if (folder.starts_with("python3") || folder == "Lib") return module;
  }
  return {};
}

// Before 3.11 names have no class in front, so none is relied on.
std::string_view unqualified_name(const Code& code) {
  return std::string_view(code.name).substr(code.name.rfind('.') + 1);
}

bool is_socket(pid_t pid, uint64_t descriptor) {
  return read_proc_link(pid, "fd/" + std::to_string(static_cast<int>(descriptor))).starts_with("socket:");
}

WaitReason name_poll(Snapshot& memory, const BlockedThread& thread) {
  const auto [descriptors, count] = thread.call.arguments;
  // A socket with a timeout polls itself before each call.
  const bool through_selector = blocking_module_of(*thread.stack.frames.front().code) == "/selectors.py";
  const bool own_poll =
      count == 1 && !through_selector && is_socket(thread.pid, memory.get<int32_t>(descriptors));
  return own_poll ? WaitReason::kSocket : WaitReason::kSelect;
}

}  // namespace

std::string_view wait_reason_name(WaitReason reason) {
  constexpr std::array<std::string_view, 10> kNames{"queue.get", "sleep",  "lock",       "event", "socket",
                                                    "file",      "select", "subprocess", "GIL",   "other"};
  return kNames[static_cast<size_t>(reason)];
}

std::optional<WaitReason> reason_from_library_frames(const PythonStack& stack) {
  std::string_view module_of_inner_wait;
  for (const PythonFrame& frame : stack.frames) {
    const std::string_view module = blocking_module_of(*frame.code);
    if (module.empty()) break;
    const std::string_view name = unqualified_name(*frame.code);
    if (name == "get" && (module == "/queue.py" || module == "/multiprocessing/queues.py")) {
      return WaitReason::kQueueGet;
    }
    if (module == "/subprocess.py" || module.starts_with("/multiprocessing/popen_")) {
      return WaitReason::kSubprocess;
    }
    // Only Event.wait calls Condition.wait directly.
    const bool synchronizes = module == "/threading.py" || module == "/multiprocessing/synchronize.py";
    if (name == "wait" && synchronizes && module == module_of_inner_wait) return WaitReason::kEvent;
    module_of_inner_wait = name == "wait" ? module : "";
  }
  return std::nullopt;
}

WaitReason name_wait(Snapshot& memory, const Layout& layout, const BlockedThread& thread) {
  const CallKind kind = kind_of_system_call(thread.call.number);
  const uint64_t first = thread.call.arguments[0];
  const bool on_gil = first - thread.gil < static_cast<uint64_t>(layout.gil_size);
  if (on_gil && (kind == CallKind::kFutex || kind == CallKind::kRestart)) return WaitReason::kGil;
  if (thread.call.number < 0) return WaitReason::kOther;
  if (const std::optional<WaitReason> reason = reason_from_library_frames(thread.stack)) return *reason;

  switch (kind) {
    case CallKind::kFutex:
      return is_simple_queue_futex(memory, layout, thread.stack.innermost_frame, first)
                 ? WaitReason::kQueueGet
                 : WaitReason::kLock;
    case CallKind::kSleep: return WaitReason::kSleep;
    // Before 3.11, time.sleep() selects on nothing.
    case CallKind::kSelect: return static_cast<int>(first) == 0 ? WaitReason::kSleep : WaitReason::kSelect;
    case CallKind::kPoll: return name_poll(memory, thread);
    case CallKind::kEpoll: return WaitReason::kSelect;
    case CallKind::kSocket: return WaitReason::kSocket;
    case CallKind::kDescriptor: return is_socket(thread.pid, first) ? WaitReason::kSocket : WaitReason::kFile;
    case CallKind::kFile: return WaitReason::kFile;
    case CallKind::kChild: return WaitReason::kSubprocess;
    case CallKind::kRestart:
    case CallKind::kOther: break;
  }
  return WaitReason::kOther;
}

}  // namespace truestack
