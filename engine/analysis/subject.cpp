#include "analysis/subject.h"

#include "analysis/function_matching.h"

namespace truestack {

const std::vector<SolvedNode>& LoadedProfile::solution() const {
  if (!solution_) solution_ = solve_call_graph(profile.graph);
  return *solution_;
}

const GraphFacts& LoadedProfile::graph_facts() const {
  if (!graph_facts_) graph_facts_.emplace(profile.graph, profile.symbols.function_count());
  return *graph_facts_;
}

const GraphFacts* LoadedProfile::call_counts() const {
  const CallGraph* counted = profile.counted_calls();
  if (!counted) return nullptr;
  if (counted == &profile.graph) return &graph_facts();
  if (!count_facts_) count_facts_.emplace(*counted, profile.symbols.function_count());
  return &*count_facts_;
}

Subject::Subject(std::shared_ptr<LoadedProfile> main, std::shared_ptr<LoadedProfile> baseline)
    : main_(std::move(main)), baseline_(std::move(baseline)) {
  if (baseline_) {
    const Symbols& before = baseline_->profile.symbols;
    joined_.emplace().import_all(profile().symbols);
    from_baseline_ = match_functions(before, profile().symbols);
    for (size_t row = 0; row < from_baseline_.size(); ++row) {
      if (!from_baseline_[row]) from_baseline_[row] = joined_->import_function(before, FunctionId(row));
    }
  }
  traits_ = classify_functions(symbols(), profile().graph.empty() && !profile().states_measured());
}

}  // namespace truestack
