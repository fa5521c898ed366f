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

// Calls `visit(name, view)` for each selected thread that has weight, and for a call graph.
void visit_thread_views(const View& view, const std::function<void(const std::string&, const View&)>& visit);
// The thread's name, with its process where there are several.
std::string thread_title(const Profile& profile, const Thread& thread);
Warnings warn_of_unmarked_estimates(const View& view);

}  // namespace truestack
