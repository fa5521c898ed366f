#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/path_tree.h"
#include "analysis/scope.h"
#include "analysis/subject.h"

namespace truestack {

struct FunctionTotal {
  Amounts self, total;  // a recursive function counts once per sample
  bool listed = false;  // it has weight or calls
  bool estimated = false;
};

// A subject seen through one scope. Everything in it is computed when first asked for.
class View {
 public:
  // `unfiltered` is the view of the same selection, if the scope has filters.
  View(const Subject& subject, Scope scope, std::shared_ptr<const View> unfiltered = nullptr)
      : subject_(subject), scope_(std::move(scope)), unfiltered_(std::move(unfiltered)) {}

  const Subject& subject() const { return subject_; }
  const Symbols& symbols() const { return subject_.symbols(); }
  const Scope& scope() const { return scope_; }
  Metric metric() const { return scope_.selection.metric; }
  Unit unit() const { return subject_.profile().metrics[metric()]->unit; }
  bool comparing() const { return scope_.selection.comparing != Comparing::kNo; }

  const PathTree& paths() const;
  // A call graph's totals are the file's own. They come from its rebuilt tree only when paths are filtered.
  const std::vector<FunctionTotal>& functions() const;
  Amounts total() const;

  // The call graph, if this view is all of it and nothing else.
  const GraphFacts* whole_graph() const;
  // Null unless the counts hold for what is selected.
  const GraphFacts* function_calls() const;
  const GraphFacts* edge_calls() const {
    return scope_.filters.rewrites_paths() ? nullptr : function_calls();
  }

 private:
  bool has_graph() const;
  void add_graph_totals(const LoadedProfile& loaded, std::optional<double> before_scale) const;

  const Subject& subject_;
  Scope scope_;
  std::shared_ptr<const View> unfiltered_;
  mutable std::optional<PathTree> paths_;
  mutable std::optional<std::vector<FunctionTotal>> functions_;
};

}  // namespace truestack
