#pragma once

#include <string_view>

#include "base/limits.h"
#include "model/call_graph_builder.h"
#include "model/damage.h"
#include "model/profile.h"

namespace truestack {

inline bool is_possible_weight(double weight) { return weight >= 0 && weight <= limits::kWeight; }

// What every reader fills. It cleans text, and keeps the profile within the limits.
class ProfileBuilder {
 public:
  // Without `keep_order`, samples of one stack are summed, so that memory follows distinct stacks.
  explicit ProfileBuilder(bool keep_order = true) : keep_order_(keep_order) {}

  Profile profile;
  DamageLog damage;
  CallGraphBuilder graph;
  CallGraphBuilder counts;

  bool keeps_order() const { return keep_order_; }
  // Valid UTF-8 of a bounded length.
  std::string clean_name(std::string_view text);
  StringId add_name(std::string_view text);
  // An empty file, or "~", is none.
  FunctionId add_function(std::string_view name, std::string_view file = {}, int32_t first_line = 0,
                          bool on_gpu = false);
  FrameId add_frame(FunctionId function, int32_t line = 0) {
    return profile.symbols.add_frame(function, line);
  }
  StackId add_stack(StackId parent, FrameId frame) { return profile.stacks.add(parent, frame); }

  // Throws if the metric is already there in another unit.
  void add_metric(Metric metric, const MetricInfo& info);
  ThreadId add_thread(ThreadInfo info);
  Thread& thread(ThreadId id) { return profile.threads[id.index]; }
  // `start` counts only on a thread with Timing::kClock.
  void add_sample(ThreadId id, StackId stack, const Weights& weights, double start = 0);
  void add_sample(ThreadId id, StackId stack, Metric metric, double weight, double start = 0);

  void add_source(std::string_view file, std::string_view text);
  void add_note(std::string_view text) { add_sentence(profile.notes, text); }
  void add_warning(std::string_view text) { add_sentence(profile.warnings, text); }

  // Throws if the profile, with what its reader holds, has outgrown a limit.
  void check_size(size_t reader_bytes) const;
  Profile finish();

 private:
  static void add_sentence(std::vector<std::string>& list, std::string_view text);
  void check_depth() const;

  bool keep_order_;
  KeyIndex summed_index_;
  Column<uint32_t> summed_rows_;
  size_t source_bytes_ = 0;
};

// A line number from a file, where anything impossible is unknown.
inline int32_t to_line(int64_t number) {
  return number > 0 && number <= INT32_MAX ? static_cast<int32_t>(number) : 0;
}

[[noreturn]] void refuse_deep_stack();

}  // namespace truestack
