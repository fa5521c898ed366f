#include "analysis/view.h"

#include "analysis/filters.h"
#include "analysis/selection.h"

namespace truestack {
namespace {

std::vector<FunctionTotal> sum_functions(const PathTree& paths, size_t function_count) {
  std::vector<FunctionTotal> totals(function_count);
  for (uint32_t row = 1; row < paths.size(); ++row) {
    FunctionTotal& sum = totals[paths.function[row].index];
    sum.self += paths.self[row];
    if (paths.flags[row] & PathTree::kOutermost) sum.total += paths.total[row];
    sum.listed = true;
    sum.estimated |= paths.estimated(row);
  }
  return totals;
}

}  // namespace

const PathTree& View::paths() const {
  if (!paths_) {
    paths_ = unfiltered_ ? apply_filters(unfiltered_->paths(), scope_.filters, subject_)
                         : select_paths(subject_, scope_.selection, GraphPart::kSolved);
  }
  return *paths_;
}

bool View::has_graph() const {
  return selects_graph(subject_.profile(), scope_.selection) ||
         (comparing() && selects_graph(subject_.baseline()->profile, scope_.selection));
}

void View::add_graph_totals(const LoadedProfile& loaded, std::optional<double> before_scale) const {
  if (!selects_graph(loaded.profile, scope_.selection)) return;
  const auto amounts = [&](double weight) {
    return before_scale ? Amounts{.before = weight * *before_scale} : Amounts{weight};
  };
  for (const auto& [function, tally] : loaded.profile.graph.entries) {
    const GraphFacts::FunctionFacts& facts = loaded.graph_facts()[function];
    FunctionTotal& sum = (*functions_)[(before_scale ? subject_.from_baseline(function) : function).index];
    sum.self += amounts(tally.self);
    sum.total += amounts(facts.total);
    sum.listed = true;
    sum.estimated |= facts.total_is_upper_bound;
  }
}

const std::vector<FunctionTotal>& View::functions() const {
  if (functions_) return *functions_;
  const size_t count = symbols().function_count();
  if (scope_.filters.rewrites_paths() || !has_graph()) {
    functions_ = sum_functions(paths(), count);
  } else {
    functions_ = sum_functions(select_paths(subject_, scope_.selection, GraphPart::kLeftOut), count);
    add_graph_totals(*subject_.main(), std::nullopt);
    if (comparing()) add_graph_totals(*subject_.baseline(), baseline_scale(subject_, scope_.selection));
  }
  if (edge_calls() && metric() == subject_.profile().default_metric()) {
    for (const CallGraph::Entry& entry : subject_.profile().counts.entries)
      (*functions_)[entry.function.index].listed = true;
  }
  return *functions_;
}

Amounts View::total() const {
  if (scope_.filters.rewrites_paths() || !has_graph()) return paths().total[0];
  Amounts sum;
  for (const FunctionTotal& function : functions()) sum += function.self;
  return sum;
}

const GraphFacts* View::whole_graph() const {
  const bool only_graph = has_graph() && !comparing() && !subject_.profile().has_samples();
  return only_graph && !scope_.filters.any() ? &subject_.main()->graph_facts() : nullptr;
}

const GraphFacts* View::function_calls() const {
  return scope_.selection.whole() && !scope_.filters.focus ? subject_.main()->call_counts() : nullptr;
}

}  // namespace truestack
