#include "model/profile_merger.h"

#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace truestack {
namespace {

std::string describe_metrics(const Profile& profile) {
  std::string text;
  for (const Metric metric : kMetrics) {
    if (!profile.metrics[metric]) continue;
    text += concat(text.empty() ? "" : ", ", metric_name(metric), " in ",
                   reported_unit(profile.metrics[metric]->unit));
  }
  return text;
}

template <typename MapFunction>
void absorb_graph(CallGraphBuilder& sum, const CallGraph& graph, const MapFunction& mapped) {
  for (const auto& [function, tally] : graph.entries) sum.add(CallGraph::Entry{mapped(function), tally});
  for (const auto& [caller, callee, tally, samples] : graph.edges) {
    sum.add(CallGraph::Edge{mapped(caller), mapped(callee), tally, samples});
  }
}

}  // namespace

void ProfileMerger::add(Profile profile) {
  if (++count_ == 1) {
    only_ = std::move(profile);
    return;
  }
  if (only_) absorb(*std::exchange(only_, std::nullopt));
  absorb(profile);
}

void ProfileMerger::absorb_metrics(const Profile& profile) {
  const std::string so_far = describe_metrics(sum_.profile);
  const std::string added = describe_metrics(profile);
  bool shared = so_far.empty() || added.empty();
  bool clash = false;
  for (const Metric metric : kMetrics) {
    if (!profile.metrics[metric] || !sum_.profile.metrics[metric]) continue;
    shared = true;
    clash |= profile.metrics[metric]->unit != sum_.profile.metrics[metric]->unit;
  }
  if (clash || !shared) {
    throw Error(concat("Its units cannot be added to those of ", sum_.profile.files.front().name, ": it has ",
                       added, ", against ", so_far, ". Open the files one at a time."));
  }
  for (const Metric metric : kMetrics) {
    if (!profile.metrics[metric]) continue;
    sum_.add_metric(metric, *profile.metrics[metric]);
    ++files_with_metric_[metric];
  }
}

ThreadId ProfileMerger::thread_for(const Thread& thread) {
  if (sum_.keeps_order()) return sum_.add_thread(thread);
  // Otherwise memory would follow the number of files.
  ThreadId& id = threads_by_name_[concat(thread.states_measured, thread.name)];
  if (!id) id = sum_.add_thread({.name = thread.name, .states_measured = thread.states_measured});
  return id;
}

void ProfileMerger::absorb(const Profile& profile) {
  absorb_metrics(profile);
  Symbols& symbols = sum_.profile.symbols;
  const std::vector<FrameId> frames = symbols.import_all(profile.symbols);
  const std::vector<StackId> stacks = sum_.profile.stacks.import_all(profile.stacks, frames);
  const std::string& file = profile.files.front().name;
  for (const Thread& thread : profile.threads) {
    const ThreadId id = thread_for(thread);
    if (sum_.keeps_order() && thread.process.empty()) sum_.thread(id).process = file;
    for (size_t sample = 0; sample < thread.stacks.size(); ++sample) {
      const StackId stack = thread.stacks[sample];
      sum_.add_sample(id, stack ? stacks[stack.index] : stack, thread.weights_of(sample),
                      thread.starts.empty() ? 0 : thread.starts[sample]);
    }
  }
  const auto mapped = [&](FunctionId id) {
    return symbols[frames[profile.symbols[id].plain_frame.index]].function;
  };
  absorb_graph(sum_.graph, profile.graph, mapped);
  absorb_graph(sum_.counts, profile.counts, mapped);
  files_with_counts_ += !profile.counts.empty();
  for (const auto& [path, text] : profile.sources) sum_.add_source(path, text);
  for (const std::string& note : profile.notes) sum_.add_note(concat(file, ": ", note));
  for (const std::string& warning : profile.warnings) sum_.add_warning(concat(file, ": ", warning));
  sum_.profile.files.push_back(profile.files.front());
  sum_.check_size(0);
}

Profile ProfileMerger::finish() {
  if (only_) return std::move(*only_);
  for (const Metric metric : kMetrics) {
    const size_t files = files_with_metric_[metric];
    if (files == 0 || files == count_) continue;
    sum_.add_warning(
        concat("The metric ", metric_name(metric), " is in only ", files, " of the ", count_, " files."));
  }
  if (files_with_counts_ > 0 && files_with_counts_ < count_) {
    sum_.counts = {};
    sum_.add_warning("Call counts are left out, because only some of the files have them.");
  }
  return sum_.finish();
}

}  // namespace truestack
