#include "export/export.h"

#include <algorithm>

#include "analysis/breakdowns.h"
#include "analysis/selection.h"
#include "base/error.h"
#include "base/text.h"
#include "formats/pstats/pstats_writer.h"

namespace truestack {

void visit_thread_views(const View& view, const std::function<void(ThreadId, const View&)>& visit) {
  const Profile& profile = view.subject().profile();
  const Selection& selection = view.scope().selection;
  if (selects_graph(profile, selection)) return visit({}, view);
  for (size_t row = 0; row < profile.threads.size(); ++row) {
    if (selection.threads &&
        std::count(selection.threads->begin(), selection.threads->end(), ThreadId(row)) == 0)
      continue;
    if (thread_total(profile.threads[row], selection.metric) == 0) continue;
    Selection one = selection;
    one.threads = {ThreadId(row)};
    const auto unfiltered = std::make_shared<const View>(view.subject(), Scope{one});

    if (view.scope().filters.any()) {
      visit(ThreadId(row), View(view.subject(), {one, view.scope().filters}, unfiltered));
    } else {
      visit(ThreadId(row), *unfiltered);
    }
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
