#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/call_graph.h"
#include "model/metric.h"
#include "model/stack_table.h"
#include "model/symbols.h"

namespace truestack {

struct MetricInfo {
  Unit unit = Unit::kNanoseconds;
  std::string meaning;
  // The file has the figure for lines but not for stacks: each sample is then one frame deep.
  bool per_line_only = false;
};

enum class Timing : uint8_t {
  kNone,     // samples are sums, in no order
  kOrdered,  // in order, and laid end to end because their times are unknown
  kClock,    // each has its measured start
};

constexpr int64_t kUnknownId = -1;

struct ThreadInfo {
  std::string name;
  std::string process;
  int64_t pid = kUnknownId;
  int64_t tid = kUnknownId;
  Timing timing = Timing::kNone;
  Metric clock = Metric::kWall;  // a sample lasts as long as this weight
  // A stack that does not end in a wait is known to have been running.
  bool states_measured = false;
};

// Samples as parallel columns. No stack means idle.
struct Thread : ThreadInfo {
  Column<StackId> stacks;
  Column<double> starts;              // empty without timing
  PerMetric<Column<double>> weights;  // a column may stop early: the rest is 0

  double weight(Metric metric, size_t sample) const {
    return sample < weights[metric].size() ? weights[metric][sample] : 0;
  }
  Weights weights_of(size_t sample) const {
    Weights all;
    for (const Metric metric : kMetrics) all[metric] = weight(metric, sample);
    return all;
  }
  size_t bytes() const {
    size_t sum = stacks.bytes() + starts.bytes();
    for (const Metric metric : kMetrics) sum += weights[metric].bytes();
    return sum;
  }
};

struct InputFile {
  std::string name;
  std::string format;
};

// What readers produce and analysis reads. Every weight is finite and not negative.
struct Profile {
  Symbols symbols;
  StackTable stacks;
  std::vector<Thread> threads;
  PerMetric<std::optional<MetricInfo>> metrics;
  // Wall time that came without stacks, from pstats. It is in addition to the samples.
  CallGraph graph;
  // Calls counted beside the samples. Its times are not used.
  CallGraph counts;
  std::map<std::string, std::string, std::less<>> sources;
  std::vector<InputFile> files;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;

  bool has_samples() const;
  bool has_timeline() const;
  bool states_measured() const;
  Metric default_metric() const;
  // The graph whose call counts cover the whole profile, if there is one.
  const CallGraph* counted_calls() const;
};

}  // namespace truestack
