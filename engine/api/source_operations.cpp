#include "analysis/breakdowns.h"
#include "analysis/function_matching.h"
#include "analysis/path_matching.h"
#include "api/operations.h"
#include "api/reply_parts.h"

namespace truestack::operations {

Json lines(const Request& request) {
  const std::string file = request.text("file");
  Scope scope = request.scope();
  scope.selection.comparing = Comparing::kNo;
  std::map<int32_t, Json> figures;
  for (const Metric metric : kMetrics) {
    const auto& info = request.subject().profile().metrics[metric];
    if (!info || !info->per_line_only) continue;
    const View per_line(request.subject(), {{metric}});
    for (const auto& [number, sum] : sum_lines(per_line, file)) {
      Json& figure = figures[number].emplace_back();
      figure["metric"] = metric_name(metric);
      figure["unit"] = reported_unit(info->unit);
      figure["value"] = reported(per_line, sum.total.weight);
    }
  }
  const View& view = request.workspace.view(scope);
  std::map<int32_t, LineTotal> sums = sum_lines(view, file);
  for (const auto& entry : figures) sums.try_emplace(entry.first);
  Json reply = totals_part(view);
  reply["lines"] = Json::array();
  for (const auto& [number, sum] : sums) {
    Json& line = reply["lines"].emplace_back();
    line["line"] = number;
    line["self"] = reported(view, sum.self);
    line["total"] = reported(view, sum.total.weight);
    line["waiting"] = reported(view, sum.total.waiting);
    line["figures"] = figures.contains(number) ? figures[number] : Json::array();
  }
  return reply;
}

Json source(const Request& request) {
  const auto& sources = request.subject().profile().sources;
  const auto found = sources.find(request.text("file"));
  Json reply;
  reply["text"] = found == sources.end() ? Json() : Json(found->second);
  return reply;
}

Json match_sources(const Request& request) {
  const std::vector<std::string_view> files = files_of(request.subject().symbols());
  std::vector<std::string_view> paths;
  for (const Json& path : request["paths"]) paths.emplace_back(path.get_ref<const std::string&>());
  const std::vector<size_t> matches = match_paths(paths, files);
  Json reply;
  reply["matches"] = Json::array();
  for (size_t i = 0; i < paths.size(); ++i) {
    if (matches[i] == kNoMatch) continue;
    Json& match = reply["matches"].emplace_back();
    match["path"] = paths[i];
    match["file"] = files[matches[i]];
  }
  return reply;
}

Json add_source(const Request& request) {
  request.subject().main()->profile.sources[request.text("file")] = request.text("text");
  return Json::object();
}

}  // namespace truestack::operations
