#include "analysis/selection.h"

#include <algorithm>

namespace truestack {
namespace {

// The part of a sample that lies within the range.
double share_in_range(const Thread& thread, size_t sample, std::pair<double, double> range) {
  if (thread.starts.empty()) return 0;
  const double start = thread.starts[sample];
  const double length = thread.weight(thread.clock, sample);
  const auto [from, to] = range;
  if (start >= from && start + length <= to) return 1;
  return length == 0 ? 0 : std::max(0.0, std::min(start + length, to) - std::max(start, from)) / length;
}

template <typename Visit>
void visit_samples(const Profile& profile, const Selection& selection, const Visit& visit) {
  const auto visit_thread = [&](const Thread& thread) {
    const Column<double>& weights = thread.weights[selection.metric];
    for (size_t sample = 0; sample < weights.size(); ++sample) {
      const double share = selection.range ? share_in_range(thread, sample, *selection.range) : 1;
      if (thread.stacks[sample] && share > 0) visit(thread.stacks[sample], weights[sample] * share);
    }
  };
  if (!selection.threads)
    return static_cast<void>(std::for_each(profile.threads.begin(), profile.threads.end(), visit_thread));
  for (const ThreadId id : *selection.threads) visit_thread(profile.threads[id.index]);
}

// The baseline's threads are chosen by name. A range means nothing on another run's clock.
Selection baseline_selection(const Subject& subject, const Selection& selection) {
  Selection before{selection.metric};
  if (!selection.threads) return before;
  const std::vector<Thread>& threads = subject.baseline()->profile.threads;
  before.threads.emplace();
  for (size_t row = 0; row < threads.size(); ++row) {
    const auto same_name = [&](ThreadId id) {
      return subject.profile().threads[id.index].name == threads[row].name;
    };
    if (std::any_of(selection.threads->begin(), selection.threads->end(), same_name))
      before.threads->emplace_back(row);
  }
  return before;
}

double selected_total(const Profile& profile, const Selection& selection) {
  double total = 0;
  visit_samples(profile, selection, [&](StackId, double weight) { total += weight; });
  if (!selects_graph(profile, selection)) return total;
  for (const CallGraph::Entry& entry : profile.graph.entries) total += entry.tally.self;
  return total;
}

StackWeights weigh_stacks(const Subject& subject, const Selection& selection) {
  const Profile& profile = subject.profile();
  StackWeights weights;
  weights.self.resize(profile.stacks.size());
  visit_samples(profile, selection,
                [&](StackId stack, double weight) { weights.self.add(stack.index, {weight}); });
  if (selection.metric != Metric::kWall) return weights;

  std::vector<uint8_t> waits(profile.symbols.frame_count());
  for (size_t frame = 0; frame < waits.size(); ++frame)
    waits[frame] = subject.is_waiting(profile.symbols[FrameId(frame)].function);
  if (std::find(waits.begin(), waits.end(), 1) == waits.end()) return weights;
  for (size_t stack = 0; stack < profile.stacks.size(); ++stack) {
    if (waits[profile.stacks[StackId(stack)].frame.index])
      weights.self.add(stack, {.waiting = weights.self.weight(stack)});
  }
  return weights;
}

// Puts the samples and call graphs of one or two profiles into one tree.
class PathJoiner {
 public:
  PathJoiner(const Subject& subject, bool with_evidence)
      : subject_(subject),
        symbols_(subject.symbols()),
        builder_(with_evidence, subject.profile().stacks.size()) {}

  void add_samples(const Selection& selection) {
    const StackWeights weights = weigh_stacks(subject_, selection);
    const std::vector<StackId> ids =
        add_stacks(subject_.profile().stacks, [](FrameId frame) { return frame; });
    for (size_t stack = 0; stack < ids.size(); ++stack)
      builder_.weights.self.add(ids[stack].index, weights.self[stack]);
  }

  // Its lines may have moved, so they are left out.
  void add_baseline_samples(const Selection& selection, double scale) {
    const Profile& before = subject_.baseline()->profile;
    const std::vector<StackId> ids = add_stacks(before.stacks, [&](FrameId frame) {
      return symbols_[subject_.from_baseline(before.symbols[frame].function)].plain_frame;
    });
    visit_samples(before, selection, [&](StackId stack, double weight) {
      builder_.weights.self.add(ids[stack.index].index, {.before = weight * scale});
    });
  }

  // `before_scale` is given for the baseline's solution.
  void add_solution(const std::vector<SolvedNode>& nodes, std::optional<double> before_scale) {
    const auto mapped = [&](FunctionId id) { return id && before_scale ? subject_.from_baseline(id) : id; };
    std::vector<double> totals(nodes.size());
    for (size_t i = nodes.size(); i-- > 0;) {
      totals[i] += nodes[i].self;
      if (nodes[i].parent != SolvedNode::kNoParent) totals[nodes[i].parent] += totals[i];
    }
    const bool calls_cover_all = !subject_.profile().has_samples();
    std::vector<StackId> ids(nodes.size());
    for (size_t i = 0; i < nodes.size(); ++i) {
      const SolvedNode& node = nodes[i];
      const FunctionId function = node.function ? mapped(node.function) : Symbols::kSmallerCalls;
      ids[i] = builder_.add(node.parent == SolvedNode::kNoParent ? StackId() : ids[node.parent],
                            symbols_[function].plain_frame);
      builder_.weights.self.add(
          ids[i].index, before_scale ? Amounts{.before = node.self * *before_scale} : Amounts{node.self});
      Evidence& evidence = builder_.weights.evidence[ids[i].index];
      if (!evidence.estimated()) {
        evidence.doubt = node.doubt;
        evidence.culprit = mapped(node.culprit);
      }
      if (before_scale) continue;
      evidence.below = std::max(0.0, totals[i] - node.lower);
      evidence.above = std::max(0.0, node.upper - totals[i]);
      if (calls_cover_all) evidence.calls = node.calls;
    }
  }

  PathTree finish() const { return builder_.finish(symbols_); }

 private:
  template <typename MapFrame>
  std::vector<StackId> add_stacks(const StackTable& stacks, const MapFrame& mapped) {
    std::vector<StackId> ids(stacks.size());
    for (size_t stack = 0; stack < ids.size(); ++stack) {
      const auto [parent, frame] = stacks[StackId(stack)];
      ids[stack] = builder_.add(parent ? ids[parent.index] : parent, mapped(frame));
    }
    return ids;
  }

  const Subject& subject_;
  const Symbols& symbols_;
  PathTreeBuilder builder_;
};

}  // namespace

bool selects_graph(const Profile& profile, const Selection& selection) {
  return !profile.graph.empty() && selection.metric == Metric::kWall && selection.whole();
}

double baseline_scale(const Subject& subject, const Selection& selection) {
  if (selection.comparing != Comparing::kShares) return 1;
  const double before = selected_total(subject.baseline()->profile, baseline_selection(subject, selection));
  return before > 0 ? selected_total(subject.profile(), selection) / before : 1;
}

PathTree select_paths(const Subject& subject, const Selection& selection, GraphPart graph_part) {
  const auto solves = [&](const Profile& profile) {
    return graph_part == GraphPart::kSolved && selects_graph(profile, selection);
  };
  const Profile& profile = subject.profile();
  const LoadedProfile* baseline = selection.comparing == Comparing::kNo ? nullptr : subject.baseline();
  if (!baseline && !solves(profile))
    return arrange_paths(profile.stacks, weigh_stacks(subject, selection), profile.symbols);

  PathJoiner joiner(subject, solves(profile) || (baseline && solves(baseline->profile)));
  joiner.add_samples(selection);
  if (solves(profile)) joiner.add_solution(subject.main()->solution(), std::nullopt);
  if (baseline) {
    const double scale = baseline_scale(subject, selection);
    joiner.add_baseline_samples(baseline_selection(subject, selection), scale);
    if (solves(baseline->profile)) joiner.add_solution(baseline->solution(), scale);
  }
  return joiner.finish();
}

void visit_selected_samples(const Profile& profile, const Selection& selection,
                            const std::function<void(StackId, double)>& visit) {
  visit_samples(profile, selection, visit);
}

double thread_total(const Thread& thread, Metric metric) {
  double total = 0;
  for (size_t sample = 0; sample < thread.weights[metric].size(); ++sample) {
    if (thread.stacks[sample]) total += thread.weights[metric][sample];
  }
  return total;
}

}  // namespace truestack
