#pragma once

#include <string>
#include <vector>

#include "sampler/recorder.h"
#include "sampler/thread_reader.h"

namespace truestack {

// One sample is one thread at one tick.
struct SampleCounts {
  uint64_t recorded = 0;
  uint64_t dropped = 0;
};

// What the samplers of all processes share.
struct SamplingContext {
  ReadingTools tools;
  Recorder recorder;
  SampleCounts counts;
  Nanoseconds period;
  std::string counted_command;  // as the user gave it, when it runs under the call counter
  bool ran_out_of_descriptors = false;
};

// Samples every thread of one Python process, until it ends or calls exec. Times count from the start of the
// recording, in whole microseconds.
class ProcessSampler {
 public:
  ProcessSampler(pid_t pid, const TaskStatus& status, const Runtime& runtime, SamplingContext& context);

  // False when the program that it was made for is no more.
  bool sample(Nanoseconds now);
  // Between samples, at rates too high to ask the kernel each time: reads again those that were running.
  void sample_running_threads(Nanoseconds now);
  void flush();

  size_t thread_count() const { return threads_.size(); }
  // Since the last call. Only these can have started a process.
  std::vector<pid_t> take_threads_that_ran();

 private:
  struct Thread {
    WatchedThread watched;
    Track track;
    std::string name;
    Activity activity = Activity::kNotInPython;  // never kUnchanged
    Nanoseconds cpu_recorded = 0;
    Nanoseconds cpu_in_last_tick = 0;
    Nanoseconds next_name_check = 0;
    Nanoseconds name_check_interval = 0;
    uint32_t failed_name_checks = 0;
    bool needs_name_check = false;
    bool is_resting = false;  // did not run in the last tick
    bool ran = true;
  };

  // While it stays the same, only threads whose own counters we have read can have run.
  struct Quiet {
    Nanoseconds cpu_of_others;
    uint64_t gil_switches;
    bool operator==(const Quiet&) const = default;
  };

  void add_new_threads(Nanoseconds now);
  void remove_ended_threads();
  void sample_resting_threads(Nanoseconds now);
  void sample_thread(Thread& thread, Nanoseconds now);
  void record(Thread& thread, const Reading& reading, Nanoseconds now);
  void update_name(Thread& thread, Nanoseconds now);
  void charge_memory();
  Nanoseconds cpu_of_threads() const;

  pid_t pid_;
  Address image_;
  SamplingContext& context_;
  ThreadReader reader_;
  std::string description_;
  bool under_launcher_;
  std::optional<clockid_t> cpu_clock_;
  std::optional<Quiet> quiet_;
  std::vector<Thread> threads_;
  std::vector<Thread*> resting_;
  std::vector<size_t> running_;
  size_t waiting_count_ = 0;
  int64_t resident_pages_;
  Nanoseconds last_tick_ = -1;
  bool backwards_ = false;
};

}  // namespace truestack
