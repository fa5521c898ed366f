#pragma once

#include <memory>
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

// Calls `visit(thread, view)` for each selected thread that has weight; or once with no thread, for a call
// graph.
void visit_thread_views(const View& view, const std::function<void(ThreadId, const View&)>& visit);

Warnings warn_of_unmarked_estimates(const View& view);

}  // namespace truestack
