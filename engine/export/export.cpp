#include "export/export.h"

#include <algorithm>

#include "analysis/breakdowns.h"
#include "analysis/selection.h"
#include "base/error.h"
#include "base/text.h"
#include "formats/pstats/pstats_writer.h"

namespace truestack {

RowWeights self_weights(const PathTree& paths) {
  RowWeights weights;
  for (uint32_t row = 1; row < paths.size(); ++row) {
    if (paths.self.weight(row) > 0) weights.push_back({row, paths.self.weight(row)});
  }
  return weights;
}

void visit_thread_weights(const View& view, const std::function<void(ThreadId, const RowWeights&)>& visit) {
  const Profile& profile = view.subject().profile();
  const PathTree& paths = view.paths();
  const Selection& selection = view.scope().selection;
  if (selects_graph(profile, selection)) return visit({}, self_weights(paths));
  for (size_t i = 0; i < (selection.threads ? selection.threads->size() : profile.threads.size()); ++i) {
    const ThreadId thread = selection.threads ? (*selection.threads)[i] : ThreadId(i);
    KeyIndex seen;
    RowWeights weights;
    visit_selected_samples(profile, {selection.metric, std::vector{thread}, selection.range},
                           [&](StackId stack, double weight) {
                             const uint32_t row = paths.row_of_stack[stack.index];
                             if (row == 0 || weight == 0) return;
                             const uint32_t at = seen.intern(row);
                             if (at == weights.size()) weights.push_back({row, 0});
                             weights[at].weight += weight;
                           });
    if (!weights.empty()) visit(thread, weights);
  }
}

Warnings warn_of_unmarked_estimates(const View& view) {
  const double share = 100 * (1 - exact_share(view.paths()));
  if (share == 0) return {};
  return {concat(share < 0.1 ? "Under 0.1" : with_decimals(share, 1),
                 "% of the time is on estimated call paths, and this format cannot mark them. "
                 "SVG and HTML output do; 'profcli record' gives true stacks.")};
}

Warnings export_pstats(const View& view, const ByteSink& sink) {
  if (view.unit() != Unit::kNanoseconds) {
    throw Error(concat("A pstats file holds seconds, and these weights are ", reported_unit(view.unit()),
                       ". Choose a metric that is a time, or another output format."));
  }
  const CallGraph& graph = view.subject().profile().graph;
  const bool has_sample_counts =
      std::any_of(graph.edges.begin(), graph.edges.end(), [](const auto& edge) { return edge.samples >= 0; });
  if (view.whole_graph() && !has_sample_counts) {
    write_pstats(graph, view.symbols(), sink);
    return {};
  }
  write_pstats(reduce_to_call_graph(view), view.symbols(), sink);
  return warn_of_unmarked_estimates(view);
}

}  // namespace truestack
