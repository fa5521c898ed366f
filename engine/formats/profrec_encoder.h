#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_sink.h"
#include "model/profile.h"

namespace truestack {

// Encodes a .profrec file (docs/profrec.md) one record at a time. It remembers nothing about what was
// defined, so its memory is flat: callers keep their own caches, and may define a thing twice after
// dropping them. Readers merge equal definitions.
class ProfrecEncoder {
 public:
  // `meaning` tells the user what the metric measures, such as "growth in resident size".
  void define_metric(Metric metric, Unit unit, std::string_view meaning, bool per_line_only = false);

  // An empty file and a line of 0 are unknown. A wait is the function "[waiting: REASON]", with no file.
  FunctionId define_function(std::string_view name, std::string_view file, int32_t first_line,
                             bool on_gpu = false);
  FrameId define_frame(FunctionId function, int32_t line);
  StackId define_stack(StackId parent, FrameId frame);
  // A thread whose samples have measured times and states.
  ThreadId define_thread(std::string_view name, std::string_view process, int64_t pid, int64_t tid);
  // Any other thread. Its samples must come before the next thread is defined.
  ThreadId define_thread(const ThreadInfo& info);
  void rename_thread(ThreadId thread, std::string_view name, std::string_view process);

  // One or more consecutive samples of one stack, from `start` (nanoseconds into the recording) for as
  // long as the wall weight. It is shortest when times are whole microseconds and `start` is where the
  // thread's previous sample ended. No stack means idle.
  void add_sample(ThreadId thread, StackId stack, double start, const Weights& weights);

  void add_source(std::string_view file, std::string_view text);
  // A sentence about how the profile was made, shown with it.
  void add_note(std::string_view text);
  // The same, for something that makes the profile less complete or accurate.
  void add_warning(std::string_view text);
  // A file that cProfile wrote during the recording. Its call counts are shown; its times are not.
  void add_call_counts(std::string_view pstats);
  // Part of Profile::graph, or of Profile::counts.
  void add_graph_entry(const CallGraph::Entry& entry, bool counts_only);
  void add_graph_edge(const CallGraph::Edge& edge, bool counts_only);
  // Marks the file as finished.
  void finish();

  size_t pending_bytes() const { return records_.size(); }
  // The bytes to append to the file: what was added since the last call, as a checksummed block.
  std::string take_block();

 private:
  // Where a recent thread's last sample ended. A thread that has lost its place here gives its start again.
  struct ThreadClock {
    ThreadId thread;
    double end = 0;
    Metric metric = Metric::kWall;
    bool has_starts = true;
  };

  void put_byte(uint8_t value) { records_ += static_cast<char>(value); }
  void put_number(uint64_t value);
  void put_signed(int64_t value);
  void put_amount(double value);
  void put_text(std::string_view text);
  void put_tally(const CallTally& tally);

  std::string records_;
  bool header_written_ = false;
  uint32_t functions_ = 0;
  uint32_t frames_ = 0;
  uint32_t stacks_ = 0;
  uint32_t threads_ = 0;
  std::vector<ThreadClock> clocks_ = std::vector<ThreadClock>(1024);
  ThreadId last_thread_;
};

// Writes a whole profile as a .profrec file.
void write_profrec(const Profile& profile, const ByteSink& sink);

}  // namespace truestack
