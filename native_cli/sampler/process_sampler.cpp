#include "sampler/process_sampler.h"

#include <unistd.h>

#include <algorithm>

#include "sampler/call_counter.h"

namespace truestack {

ProcessSampler::ProcessSampler(pid_t pid, const TaskStatus& status, const Runtime& runtime,
                               SamplingContext& context)
    : pid_(pid),
      image_(status.stack_start),
      context_(context),
      reader_(pid, runtime, context.tools),
      description_(describe_process(pid)),
      under_launcher_(!context.counted_command.empty() && runs_under_call_counter(pid)),
      cpu_clock_(process_cpu_clock(pid)),
      resident_pages_(status.resident_pages) {
  if (under_launcher_) description_ = context.counted_command;
}

bool ProcessSampler::sample(Nanoseconds now) {
  if (last_tick_ < 0) add_new_threads(now);
  reader_.begin_round();

  // Each tick starts on the core where the last one ended, so going back and forth saves a move.
  backwards_ = !backwards_;
  resting_.clear();
  for (size_t i = 0; i < threads_.size(); ++i) {
    Thread& thread = threads_[backwards_ ? threads_.size() - 1 - i : i];
    if (thread.is_resting) {
      resting_.push_back(&thread);
    } else {
      sample_thread(thread, now);
    }
  }
  sample_resting_threads(now);
  remove_ended_threads();

  const std::optional<TaskStatus>& status = reader_.status();
  const bool replaced = status && status->stack_start != 0 && status->stack_start != image_;
  if (status && !replaced && static_cast<size_t>(status->thread_count) != threads_.size()) {
    const size_t known = threads_.size();
    add_new_threads(now);
    for (size_t i = known; i < threads_.size(); ++i) sample_thread(threads_[i], now);
    remove_ended_threads();
  }
  running_.clear();
  waiting_count_ = 0;
  for (size_t i = 0; i < threads_.size(); ++i) {
    if (threads_[i].activity == Activity::kRunning) running_.push_back(i);
    waiting_count_ += threads_[i].activity == Activity::kWaiting;
  }
  charge_memory();
  last_tick_ = now;
  return !replaced && !threads_.empty();
}

void ProcessSampler::sample_running_threads(Nanoseconds now) {
  for (const size_t i : running_) record(threads_[i], reader_.glance(threads_[i].watched), now);
  context_.counts.recorded += waiting_count_;
}

// Asking after each of many sleeping threads would cost more than all the rest. One that has run shows in
// the process's CPU time once it leaves its core, and before that in having taken the GIL.
void ProcessSampler::sample_resting_threads(Nanoseconds now) {
  constexpr size_t kFewThreads = 4;
  const std::optional<uint64_t> switches =
      resting_.size() > kFewThreads && cpu_clock_ ? reader_.gil_switches() : std::nullopt;
  const Nanoseconds process_cpu = switches ? read_clock(*cpu_clock_) : -1;
  const auto quiet = [&] {
    return process_cpu < 0 ? std::nullopt : std::optional(Quiet{process_cpu - cpu_of_threads(), *switches});
  };
  if (quiet_ && quiet() == quiet_) {
    for (Thread* thread : resting_) record(*thread, {Activity::kUnchanged}, now);
    return;
  }
  for (Thread* thread : resting_) sample_thread(*thread, now);
  quiet_ = quiet();
}

Nanoseconds ProcessSampler::cpu_of_threads() const {
  Nanoseconds sum = 0;
  for (const Thread& thread : threads_) sum += thread.watched.schedule.cpu_time;
  return sum;
}

void ProcessSampler::sample_thread(Thread& thread, Nanoseconds now) {
  const Schedule before = thread.watched.schedule;
  const Reading reading = reader_.read(thread.watched);
  thread.cpu_in_last_tick = thread.watched.schedule.cpu_time - before.cpu_time;
  thread.ran |= thread.watched.schedule != before;
  thread.is_resting = reading.activity == Activity::kUnchanged && thread.activity != Activity::kRunning;
  record(thread, reading, now);
}

void ProcessSampler::record(Thread& thread, const Reading& reading, Nanoseconds now) {
  Recorder& recorder = context_.recorder;
  Track& track = thread.track;
  if (reading.activity == Activity::kUnchanged) {
    track.end = now;
    context_.counts.recorded += static_cast<bool>(track.stack);
    // It may have got its name and gone to sleep for good since the last look.
    if (thread.needs_name_check && now >= thread.next_name_check) update_name(thread, now);
    return;
  }
  if (reading.activity == Activity::kUnreadable) {
    ++context_.counts.dropped;  // its time goes to the next sample
    return;
  }
  thread.activity = reading.activity;
  if (reading.activity == Activity::kGone) return;

  // One stack cannot stand for a long time in which the thread ran unseen, as when we were suspended.
  const Nanoseconds cpu_time = thread.watched.schedule.cpu_time;
  if (now - track.end > 2 * context_.period + 250 * kMillisecond) {
    context_.counts.dropped += (now - track.end) / context_.period - 1;
    recorder.add(track, {}, (now - context_.period) / kMicrosecond * kMicrosecond);
    thread.cpu_recorded = std::max(thread.cpu_recorded, cpu_time - context_.period);
  }

  std::span<const PythonFrame> frames;
  if (reading.activity != Activity::kNotInPython) frames = reader_.stack().frames;
  if (under_launcher_) frames = without_launcher_frames(frames);
  if (frames.empty()) {
    recorder.add(track, {}, now);
    thread.cpu_recorded = cpu_time;
    return;
  }

  const StackId stack = recorder.define(track, pid_, frames, reader_.stack().truncated);
  thread.needs_name_check = true;
  if (now >= thread.next_name_check) update_name(thread, now);
  ++context_.counts.recorded;
  if (reading.activity == Activity::kWaiting) {
    // The CPU time that it used before it blocked is kept for its next running sample.
    recorder.add(track, recorder.define_wait(stack, reading.reason), now);
    return;
  }
  recorder.add(track, stack, now);
  const Nanoseconds cpu = (cpu_time - thread.cpu_recorded) / kMicrosecond * kMicrosecond;
  track.cpu += cpu;
  thread.cpu_recorded += cpu;
}

void ProcessSampler::update_name(Thread& thread, Nanoseconds now) {
  const pid_t tid = thread.watched.task.tid();
  const std::optional<std::string> name = reader_.name_of(thread.watched);
  ProfrecEncoder& encoder = context_.recorder.encoder();
  if (!thread.track.thread) {
    thread.name = name.value_or(default_thread_name(pid_, tid));
    thread.track.thread = encoder.define_thread(thread.name, description_, pid_, tid);
  } else if (name && *name != thread.name) {
    thread.name = *name;
    encoder.rename_thread(thread.track.thread, thread.name, description_);
  }
  // One that is running may be about to be named. And a name is missed if another thread is changing the
  // table of threads just then.
  constexpr uint32_t kMostNameChecks = 10;
  thread.failed_name_checks = name ? 0 : thread.failed_name_checks + 1;
  thread.needs_name_check =
      thread.activity == Activity::kRunning || (!name && thread.failed_name_checks < kMostNameChecks);
  // Most names are given, or changed, early in a thread's life.
  thread.next_name_check = now + thread.name_check_interval;
  thread.name_check_interval = std::min(2 * thread.name_check_interval + kMillisecond, kSecond);
}

// The kernel counts pages for the whole process, so growth goes to the thread that ran most.
void ProcessSampler::charge_memory() {
  const std::optional<TaskStatus>& status = reader_.status();
  if (!status || status->stack_start != image_) return;
  Thread* busiest = nullptr;
  for (const size_t i : running_) {
    Thread& thread = threads_[i];
    if (busiest == nullptr || thread.cpu_in_last_tick > busiest->cpu_in_last_tick) busiest = &thread;
  }
  const int64_t growth = status->resident_pages - resident_pages_;
  if (growth > 0 && busiest == nullptr) return;  // until some thread is seen running
  if (growth > 0 && busiest->track.stack) busiest->track.memory += growth * getpagesize();
  resident_pages_ = status->resident_pages;
}

void ProcessSampler::add_new_threads(Nanoseconds now) {
  std::vector<pid_t> known;
  known.reserve(threads_.size());
  for (const Thread& thread : threads_) known.push_back(thread.watched.task.tid());
  std::sort(known.begin(), known.end());

  const Nanoseconds since = std::max<Nanoseconds>(now - context_.period / kMicrosecond * kMicrosecond, 0);
  for (const pid_t tid : list_threads(pid_)) {
    if (std::binary_search(known.begin(), known.end(), tid)) continue;
    Thread thread{.watched = reader_.watch(tid), .track = {.start = since, .end = since}};
    context_.ran_out_of_descriptors |= thread.watched.task.lacks_descriptors();
    const Nanoseconds cpu_time = thread.watched.task.schedule().value_or(Schedule{}).cpu_time;
    const bool was_there_before_us = last_tick_ < 0;
    thread.cpu_recorded = was_there_before_us ? cpu_time : std::max<Nanoseconds>(cpu_time - (now - since), 0);
    threads_.push_back(std::move(thread));
  }
}

void ProcessSampler::remove_ended_threads() {
  for (Thread& thread : threads_) {
    if (thread.activity != Activity::kGone) continue;
    context_.recorder.flush(thread.track);
    reader_.forget(thread.watched);
  }
  std::erase_if(threads_, [](const Thread& thread) { return thread.activity == Activity::kGone; });
}

void ProcessSampler::flush() {
  for (Thread& thread : threads_) context_.recorder.flush(thread.track);
}

std::vector<pid_t> ProcessSampler::take_threads_that_ran() {
  std::vector<pid_t> tids;
  for (Thread& thread : threads_) {
    if (std::exchange(thread.ran, false)) tids.push_back(thread.watched.task.tid());
  }
  return tids;
}

}  // namespace truestack
