#pragma once

#include <string>
#include <vector>

#include "analysis/view.h"
#include "base/byte_sink.h"

// Writers of a view, in other tools' formats. Each returns warnings about what its format could not keep.
namespace truestack {

struct ExportOptions {
  bool lines = false;    // executing lines in place of functions
  bool threads = false;  // each thread's name as the first frame
  std::string title;
};
using Warnings = std::vector<std::string>;

Warnings export_folded(const View& view, const ExportOptions& options, const ByteSink& sink);
Warnings export_speedscope(const View& view, const ExportOptions& options, const ByteSink& sink);
Warnings export_pstats(const View& view, const ByteSink& sink);
Warnings export_svg(const View& view, const ExportOptions& options, const ByteSink& sink);

struct RowWeight {
  uint32_t row;  // of the view's paths
  double weight;
};
using RowWeights = std::vector<RowWeight>;
// The rows that have self weight.
RowWeights self_weights(const PathTree& paths);
// The same for each selected thread that has any; or once, with no thread, if there is a call graph.
void visit_thread_weights(const View& view, const std::function<void(ThreadId, const RowWeights&)>& visit);
Warnings warn_of_unmarked_estimates(const View& view);

}  // namespace truestack
