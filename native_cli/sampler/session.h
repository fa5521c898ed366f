#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sampler/process_tree.h"
#include "sampler/recording_file.h"

namespace truestack {

struct SessionSettings {
  pid_t pid = 0;
  double rate = 1000;
  double duration = 0;  // in seconds; 0 for no limit
  bool store_sources = true;
  bool attached = false;  // so Python is expected at once
  std::string counted_command;
};

struct Progress {
  Nanoseconds elapsed = 0;
  double rate = 0;  // ticks a second, while there was Python to sample
  SampleCounts samples;
  size_t processes = 0;
  size_t threads = 0;
};

// One recording, from its first sample to its finished file.
class Session {
 public:
  Session(const SessionSettings& settings, RecordingFile& file);

  // Samples until the process ends, the time is up, or `should_stop` says so.
  void run(const std::function<bool()>& should_stop, const std::function<void(const Progress&)>& show);
  void finish();

  Progress progress() const;
  const ProcessTree& processes() const { return tree_; }
  ProfrecEncoder& encoder() { return context_.recorder.encoder(); }
  // The rate achieved and the samples dropped, in a sentence.
  std::string describe_sampling() const;
  // What makes the recording less complete or less accurate.
  std::vector<std::string> warnings() const;

 private:
  void tick(Nanoseconds now);
  void flush();

  SessionSettings settings_;
  RecordingFile& file_;
  SamplingContext context_;
  ProcessTree tree_;
  Nanoseconds last_tick_ = 0;
  Nanoseconds next_full_tick_ = 0;
  Nanoseconds time_with_python_ = 0;
  uint64_t ticks_with_python_ = 0;
};

}  // namespace truestack
