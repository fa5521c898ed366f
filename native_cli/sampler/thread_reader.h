#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "cpython/runtime.h"
#include "cpython/stack_walker.h"
#include "cpython/thread_names.h"
#include "os/cores.h"
#include "os/proc.h"
#include "sampler/wait_reason.h"

namespace truestack {

// How a running thread is kept still while its stack is read.
enum class Stillness : uint8_t {
  kTakeItsCore,  // and ptrace where that fails
  kPtrace,
  kNone,  // stacks may be torn
};

// What the readers of all processes share.
struct ReadingTools {
  Stillness stillness = Stillness::kTakeItsCore;
  Snapshot memory;
  Cores cores;
};

enum class Activity : uint8_t {
  kRunning,
  kWaiting,
  kUnchanged,  // it has not run since the last reading
  kNotInPython,
  kUnreadable,  // no whole stack could be had
  kGone,
};

struct Reading {
  Activity activity;
  WaitReason reason = WaitReason::kOther;
};

// A thread of the target, with what makes its next reading quick.
struct WatchedThread {
  Task task;
  pid_t inner_id = 0;
  ThreadState state;
  bool state_in_use = false;  // it had a stack when last read; if not, the thread may have another state
  ReadPlan plan;
  ReadPlan glance_plan;
  Address outermost_frame = 0;
  Schedule schedule;
  bool was_off_core = false;  // at `schedule`, so the last reading holds until that changes
  int64_t last_call = -1;
  uint32_t searches_failed = 0;
  uint64_t next_search_round = 0;
};

// Reads the stacks of one process's threads, and proves with the kernel's counters that a thread did not
// run while its stack was read. docs/sampler.md has the argument.
class ThreadReader {
 public:
  ThreadReader(pid_t pid, const Runtime& runtime, ReadingTools& tools);

  WatchedThread watch(pid_t tid);
  void forget(const WatchedThread& thread);
  // Starts a pass over the threads. Their list in the interpreter is read at most once a round.
  void begin_round() { ++round_; }

  // After kRunning or kWaiting, stack() holds the frames.
  Reading read(WatchedThread& thread);
  // Quicker and not exact, for just after read(): takes it on trust that the thread still runs.
  Reading glance(WatchedThread& thread);
  const PythonStack& stack() const { return stack_; }

  std::optional<std::string> name_of(const WatchedThread& thread);
  // How often the GIL has changed hands. Nothing without one GIL that all threads need.
  std::optional<uint64_t> gil_switches();
  // The latest that any thread gave. It tells of the whole process too.
  const std::optional<TaskStatus>& status() const { return status_; }

 private:
  Reading read_while_still(WatchedThread& thread, Schedule before);
  // False if it is not time to look again.
  bool search_for_state(WatchedThread& thread);
  void index_states();
  Reading walk(WatchedThread& thread, const std::optional<SystemCall>& call);
  Reading read_paused(WatchedThread& thread);

  pid_t pid_;
  Runtime runtime_;
  ReadingTools& tools_;
  ProcessMemory memory_;
  StackWalker walker_;
  PythonStack stack_;
  ThreadNames names_;
  std::optional<TaskStatus> status_;
  std::unordered_set<pid_t> inner_ids_;
  std::unordered_map<pid_t, ThreadState> states_;  // by inner id
  Address only_gil_ = 0;
  uint64_t round_ = 1;
  uint64_t indexed_in_round_ = 0;
};

// For a thread that the threading module does not know.
std::string default_thread_name(pid_t pid, pid_t tid);

}  // namespace truestack
