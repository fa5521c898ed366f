#include "sampler/thread_reader.h"

#include <unistd.h>

#include <algorithm>

#include "os/thread_pause.h"

namespace truestack {

ThreadReader::ThreadReader(pid_t pid, const Runtime& runtime, ReadingTools& tools)
    : pid_(pid), runtime_(runtime), tools_(tools), memory_(pid) {}

WatchedThread ThreadReader::watch(pid_t tid) {
  WatchedThread thread{.task = Task(pid_, tid), .inner_id = inner_thread_id(pid_, tid)};
  inner_ids_.insert(thread.inner_id);
  indexed_in_round_ = 0;
  return thread;
}

void ThreadReader::forget(const WatchedThread& thread) { inner_ids_.erase(thread.inner_id); }

Reading ThreadReader::read(WatchedThread& thread) {
  const std::optional<Schedule> schedule = thread.task.schedule();
  if (!schedule) return {Activity::kGone};
  const bool has_run = *schedule != thread.schedule;
  if (thread.was_off_core && !has_run) return {Activity::kUnchanged};
  thread.was_off_core = false;

  const bool searched = !thread.state_in_use && search_for_state(thread);
  Reading reading = read_while_still(thread, *schedule);
  if (reading.activity == Activity::kUnreadable && !thread.state_in_use) {
    thread.state = {};  // it has been freed
    reading = {Activity::kNotInPython};
  }
  if (reading.activity == Activity::kNotInPython) {
    const bool asleep = status_ && !status_->is_runnable() && thread.schedule == *schedule;
    thread.was_off_core = searched && !has_run && asleep;
  }
  thread.state_in_use = reading.activity == Activity::kRunning || reading.activity == Activity::kWaiting;
  return reading;
}

Reading ThreadReader::read_while_still(WatchedThread& thread, Schedule before) {
  // The first look decides whether it runs. Otherwise bursts shorter than our move to its core would all be
  // counted as waits.
  bool seen_running = false;
  constexpr int kAttempts = 5;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    thread.schedule = before;
    const std::optional<TaskStatus> status = thread.task.status();
    if (!status) return {Activity::kGone};
    status_ = status;
    if (status->is_dead()) return {Activity::kGone};
    if (thread.state.address == 0) return {Activity::kNotInPython};

    std::optional<SystemCall> call;
    bool off_core = false;
    if (!status->is_runnable()) {
      call = thread.task.system_call();
      off_core = call.has_value();
      if (call && status->is_stopped()) call = SystemCall{};
    } else if (tools_.stillness == Stillness::kNone) {
      tools_.cores.avoid(status->core);
      return walk(thread, std::nullopt);
    } else {
      seen_running = true;
      off_core = status->core == Cores::current();
      if (tools_.stillness == Stillness::kPtrace || !tools_.cores.stay_on(status->core)) break;
    }

    Reading reading{};
    if (off_core) reading = walk(thread, seen_running ? std::nullopt : call);
    const std::optional<Schedule> after = thread.task.schedule();
    if (!after) return {Activity::kGone};
    if (off_core && *after == before) {
      thread.was_off_core = reading.activity == (call ? Activity::kWaiting : Activity::kRunning);
      return reading;
    }
    before = *after;
  }
  return read_paused(thread);
}

Reading ThreadReader::read_paused(WatchedThread& thread) {
  const bool is_own_child = thread.task.tid() == pid_ && status_ && status_->parent == getpid();
  const ThreadPause pause(thread.task.tid(), is_own_child);
  if (!pause) return {Activity::kUnreadable};
  thread.schedule = thread.task.schedule().value_or(thread.schedule);
  return walk(thread, std::nullopt);
}

Reading ThreadReader::glance(WatchedThread& thread) {
  Snapshot& memory = tools_.memory;
  memory.begin(memory_, thread.glance_plan);
  const bool whole =
      walker_.walk_again(memory, runtime_.layout, thread.state.address, thread.outermost_frame, stack_);
  memory.update(thread.glance_plan);
  return {!whole                  ? Activity::kUnreadable
          : stack_.frames.empty() ? Activity::kNotInPython
                                  : Activity::kRunning};
}

Reading ThreadReader::walk(WatchedThread& thread, const std::optional<SystemCall>& call) {
  Snapshot& memory = tools_.memory;
  const Layout& layout = runtime_.layout;
  memory.begin(memory_, thread.plan);
  const bool still_its_state = layout.thread_pthread.of(memory, thread.state.address) == thread.state.pthread;
  const bool whole = still_its_state && walker_.walk(memory, layout, thread.state.address, stack_);
  memory.update(thread.plan);
  if (still_its_state && !whole) return {Activity::kUnreadable};
  if (!still_its_state) thread.state = {};
  // A program that embeds Python leaves and enters it all the time, so an empty state is kept.
  if (!still_its_state || stack_.frames.empty()) return {Activity::kNotInPython};
  thread.outermost_frame = stack_.outermost_frame;
  if (!call) return {Activity::kRunning};
  // At exit, daemon threads are parked for good and their frames are thrown away.
  const Address finalizer = layout.runtime_finalizing.of(memory, runtime_.address);
  if (finalizer != 0 && finalizer != thread.state.address) return {Activity::kNotInPython};

  SystemCall named = *call;
  if (kind_of_system_call(named.number) == CallKind::kRestart && thread.last_call >= 0) {
    named.number = thread.last_call;
  }
  if (named.number >= 0) thread.last_call = named.number;
  return {Activity::kWaiting, name_wait(memory, layout, {pid_, named, thread.state.gil, stack_})};
}

bool ThreadReader::search_for_state(WatchedThread& thread) {
  if (round_ < thread.next_search_round) return false;
  if (indexed_in_round_ != round_) index_states();
  const auto found = states_.find(thread.inner_id);
  if (found == states_.end()) {
    // The threads of native libraries never get a state, so look less and less often.
    constexpr uint32_t kLongestPause = 32;
    thread.next_search_round = round_ + std::min(++thread.searches_failed / 16, kLongestPause);
    return true;
  }
  thread.state = found->second;
  thread.state_in_use = true;
  thread.searches_failed = 0;
  return true;
}

void ThreadReader::index_states() {
  Snapshot& memory = tools_.memory;
  const Layout& layout = runtime_.layout;
  indexed_in_round_ = round_;
  memory.begin(memory_);
  const std::vector<ThreadState> states = list_thread_states(memory, runtime_);
  const bool one_gil = !layout.free_threaded && !states.empty() && states.front().gil == states.back().gil;
  only_gil_ = one_gil ? states.back().gil : 0;

  states_.clear();
  for (const ThreadState& state : states) {
    // One that has run no code yet may still bear the id of the thread that made it.
    if (current_frame(memory, layout, state.address) == 0) continue;
    // Some releases leave their own record of the id stale after a fork, so glibc's goes first.
    std::vector<pid_t> ids;
    ids.reserve(kThreadIdInPthread.size() + 1);
    for (const int64_t offset : kThreadIdInPthread) ids.push_back(memory.get<pid_t>(state.pthread + offset));
    if (layout.thread_native_id) {
      ids.insert(ids.begin() + 1, static_cast<pid_t>(layout.thread_native_id.of(memory, state.address)));
    }
    const auto id = std::find_if(ids.begin(), ids.end(), [&](pid_t id) { return inner_ids_.contains(id); });
    if (id != ids.end()) states_[*id] = state;
  }
}

std::optional<std::string> ThreadReader::name_of(const WatchedThread& thread) {
  if (thread.state.address == 0) return std::nullopt;
  tools_.memory.begin(memory_);
  return names_.find(tools_.memory, runtime_.layout, thread.state);
}

std::optional<uint64_t> ThreadReader::gil_switches() {
  uint64_t switches = 0;
  const bool known =
      only_gil_ != 0 && memory_.read(only_gil_ + runtime_.layout.gil_switches.at, &switches, sizeof switches);
  return known ? std::optional(switches) : std::nullopt;
}

std::string default_thread_name(pid_t pid, pid_t tid) {
  return tid == pid ? "MainThread" : "Thread " + std::to_string(tid);
}

}  // namespace truestack
