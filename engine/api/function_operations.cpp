#include <algorithm>

#include "analysis/breakdowns.h"
#include "analysis/function_matching.h"
#include "analysis/function_order.h"
#include "analysis/heaviest_paths.h"
#include "api/operations.h"
#include "api/reply_parts.h"

namespace truestack::operations {
namespace {

Json function_row(const View& view, FunctionId id) {
  const FunctionTotal& sum = view.functions()[id.index];
  const CallTally* counted = view.function_calls() ? (*view.function_calls())[id].tally : nullptr;
  Json row = function_ref(view.subject(), id);
  add_cost(row, view, sum.self, sum.total, {.calls = counted ? counted->calls : kUnknownCount});
  row["estimated"] = sum.estimated;
  const std::optional<double> per_call = total_per_call(sum, counted);
  row["perCall"] = per_call ? Json(reported(view, *per_call)) : Json();
  row["primitiveCalls"] = count_or_null(counted ? counted->primitive_calls : kUnknownCount);
  return row;
}

Target target_of(const Request& request) {
  const Symbols& symbols = request.subject().symbols();
  if (request.has("function")) return Target::functions(symbols, {request.function("function")});
  if (request.has("name")) return Target::functions(symbols, functions_named(symbols, request.text("name")));
  return Target::line(symbols, request.text("file"), static_cast<int32_t>(request.count("line")));
}

// The metric whose stacks stand in for one that has none.
Metric metric_with_stacks(const Profile& profile, Metric wanted) {
  for (const Metric metric : {wanted, Metric::kCpu, Metric::kWall}) {
    if (profile.metrics[metric] && !profile.metrics[metric]->per_line_only) return metric;
  }
  return wanted;
}

Json describe_path(const Request& request, const View& view, const HeavyPath& path) {
  const PathTree& paths = view.paths();
  const Symbols& symbols = view.symbols();
  std::vector<FrameId> frames;
  for (uint32_t row = path.row; row != 0; row = paths.parent[row]) frames.push_back(paths.frame[row]);
  std::reverse(frames.begin(), frames.end());

  Json json = roomy_object();
  json["weight"] = reported(view, path.amounts.weight);
  json["waiting"] = reported(view, path.amounts.waiting);
  add_bounds(json, view, path.amounts.weight, paths.evidence.empty() ? Evidence() : paths.evidence[path.row]);
  const size_t omitted = frames.size() - std::min<size_t>(frames.size(), request.count("frameLimit", 200));
  Json listed = Json::array();
  for (size_t i = omitted; i < frames.size(); ++i) {
    const bool line_known = i + 1 < frames.size() || !path.several_lines;
    listed.push_back(
        stack_frame(view.subject(), symbols[frames[i]].function, line_known ? symbols[frames[i]].line : 0));
  }
  json["frames"] = std::move(listed);
  json["omitted"] = omitted;
  if (!request.flag("byLine") || request.scope().selection.comparing != Comparing::kNo) {
    for (FrameId& frame : frames) frame = symbols[symbols[frame].function].plain_frame;
  }
  json["node"] = request.workspace.path_ids.id_of(frames);
  return json;
}

}  // namespace

Json functions(const Request& request) {
  const View& view = request.view();
  const Matches& matches = request.matches();
  std::vector<FunctionId> ids = request.workspace.sorted_functions(view.scope(), request.text("sort"));
  if (!matches.search().text.empty()) std::erase_if(ids, [&](FunctionId id) { return !matches.has(id); });

  if (request.flag("ascending")) std::reverse(ids.begin(), ids.end());

  Json page = Json::array();
  const uint32_t limit = request.count("limit");
  for (size_t i = request.count("offset"); i < ids.size() && page.size() < limit; ++i)
    page.push_back(function_row(view, ids[i]));
  const auto found =
      request.has("find") ? std::find(ids.begin(), ids.end(), request.function("find")) : ids.end();
  Json reply = totals_part(view);
  reply["count"] = ids.size();
  reply["functions"] = std::move(page);
  reply["found"] = count_or_null(found == ids.end() ? -1 : found - ids.begin());
  return reply;
}

Json function(const Request& request) {
  constexpr size_t kMostCallers = 50;
  const View& view = request.view();
  const FunctionId id = request.function("function");
  const std::vector<CallerTotal> callers = sum_callers(view, id);
  Json reply = totals_part(view);
  reply["function"] = function_row(view, id);
  reply["callerCount"] = callers.size();
  reply["callers"] = Json::array();
  for (size_t i = 0; i < std::min(callers.size(), kMostCallers); ++i) {
    Json& caller = reply["callers"].emplace_back(function_ref(view.subject(), callers[i].caller));
    caller["total"] = reported(view, callers[i].total);
    caller["calls"] = count_or_null(callers[i].calls);
    caller["estimated"] = callers[i].estimated;
  }
  return reply;
}

Json resolve(const Request& request) {
  const View& view = request.view();
  std::vector<FunctionId> ids = functions_named(view.symbols(), request.text("name"));
  sort_functions(ids, view, "total");
  Json reply;
  reply["functions"] = Json::array();
  for (const FunctionId id : ids) reply["functions"].push_back(function_ref(view.subject(), id));
  return reply;
}

Json paths(const Request& request) {
  const Target target = target_of(request);
  Scope scope = request.scope();
  scope.selection.comparing = Comparing::kNo;
  const Metric asked = scope.selection.metric;
  Json figure;
  if (const Metric metric = metric_with_stacks(request.subject().profile(), asked); metric != asked) {
    const View& per_line = request.workspace.view({scope.selection});
    figure["metric"] = metric_name(asked);
    figure["unit"] = reported_unit(per_line.unit());
    figure["value"] = reported(per_line, find_heaviest_paths(per_line.paths(), target, 0).total);
    scope.selection.metric = metric;
  }
  const View& view = request.workspace.view(scope);
  const HeavyPaths found = find_heaviest_paths(view.paths(), target, request.count("limit"));
  Json stacks = Json::array();
  double covered = 0;
  for (const HeavyPath& path : found.heaviest) {
    stacks.push_back(describe_path(request, view, path));
    covered += path.amounts.weight;
  }
  Json reply = totals_part(view);
  reply["known"] = !target.empty();
  reply["targetTotal"] = reported(view, found.total);
  reply["count"] = found.count;
  reply["uncovered"] =
      reported(view, found.count == found.heaviest.size() ? 0 : std::max(0.0, found.total - covered));
  reply["perLineFigure"] = std::move(figure);
  reply["stacks"] = std::move(stacks);
  return reply;
}

Json search(const Request& request) {
  Tree& tree = request.tree();
  const View& view = tree.view();
  const Matches& matches = request.matches();
  std::vector<FunctionId> ids = request.workspace.sorted_functions(view.scope(), "total");
  std::erase_if(ids, [&](FunctionId id) { return !matches.has(id); });
  const Matches::Weight matched = matches.weigh(view.paths());

  Json reply = totals_part(view);
  reply["matched"] = reported(view, matched.weight);
  reply["estimated"] = matched.estimated;
  reply["count"] = ids.size();
  reply["function"] = nullptr;
  reply["node"] = nullptr;
  if (ids.empty()) return reply;
  const auto count = static_cast<int64_t>(ids.size());
  const FunctionId current = ids[(request["index"].get<int64_t>() % count + count) % count];
  reply["function"] = current.index;
  if (const std::vector<FrameId> labels = tree.labels_to(current); !labels.empty())
    reply["node"] = request.workspace.path_ids.id_of(labels);
  return reply;
}

}  // namespace truestack::operations
