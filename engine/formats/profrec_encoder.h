#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/ids.h"
#include "model/metric.h"

namespace truestack {

// Encodes a .profrec file (docs/profrec.md) one record at a time. It remembers nothing about what was
// defined, so its memory is flat: callers keep their own caches, and may define a thing twice after
// dropping them. Readers merge equal definitions.
class ProfrecEncoder {
 public:
  // `meaning` tells the user what the metric measures, such as "growth in resident size".
  void define_metric(Metric metric, Unit unit, std::string_view meaning);

  // An empty file and a line of 0 are unknown. A wait is the function "[waiting: REASON]", with no file.
  FunctionId define_function(std::string_view name, std::string_view file, int32_t first_line);
  FrameId define_frame(FunctionId function, int32_t line);
  StackId define_stack(StackId parent, FrameId frame);
  ThreadId define_thread(std::string_view name, std::string_view process, int64_t pid, int64_t tid);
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
  // Marks the file as finished.
  void finish();

  size_t pending_bytes() const;
  // The bytes to append to the file: what was added since the last call, as a checksummed block.
  std::string take_block();
};

}  // namespace truestack
