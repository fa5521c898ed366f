#include "model/profile.h"

#include <algorithm>

namespace truestack {

bool Profile::has_samples() const {
  return std::any_of(threads.begin(), threads.end(), [](const Thread& t) { return !t.stacks.empty(); });
}

bool Profile::has_timeline() const {
  return graph.empty() && has_samples() && std::all_of(threads.begin(), threads.end(), [](const Thread& t) {
           return t.stacks.empty() || t.timing != Timing::kNone;
         });
}

bool Profile::states_measured() const {
  return graph.empty() && !threads.empty() &&
         std::all_of(threads.begin(), threads.end(), [](const Thread& t) { return t.states_measured; });
}

Metric Profile::default_metric() const {
  // Time says more than a count of samples.
  for (const Metric metric : {Metric::kWall, Metric::kCpu}) {
    if (metrics[metric] && metrics[metric]->unit == Unit::kNanoseconds) return metric;
  }
  for (const Metric metric : kMetrics) {
    if (metrics[metric]) return metric;
  }
  return Metric::kWall;
}

const CallGraph* Profile::counted_calls() const {
  const CallGraph& source = graph.empty() ? counts : graph;
  if (!graph.empty() && has_samples()) return nullptr;
  const bool any = std::any_of(source.entries.begin(), source.entries.end(),
                               [](const CallGraph::Entry& entry) { return entry.tally.calls >= 0; });
  return any ? &source : nullptr;
}

}  // namespace truestack
