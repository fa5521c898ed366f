// `profcli tree` and `profcli stacks`.

#include <utility>

#include "base/text.h"
#include "commands/report.h"
#include "commands/usage_error.h"

namespace truestack {
namespace {

Json tree_spec(OpenProfile& profile, const ReportOptions& options) {
  Json spec{{"kind", options.callers ? "inverted" : "calls"}, {"byLine", options.lines}};
  if (options.function.empty()) return spec;
  const Json found = profile.functions_named(options.function);
  if (found.size() > 1)
    profile.warn(
        {concat(found.size(), " functions are named '", options.function, "'. This is the heaviest.")});
  spec["kind"] = options.callers ? "callers" : "callees";
  spec["function"] = found[0]["function"];
  return spec;
}

// The nodes are printed as they come: there can be millions.
void print_tree_json(OpenProfile& profile, const Json& request) {
  print_result("{\"nodes\":[");
  bool first = true;
  const Json reply = profile.ask("listing", request, [&](std::string_view line) {
    if (!std::exchange(first, false)) print_result(",");
    print_json(pick(Json::parse(line), {"parent", "name", "file", "line", "self", "total", "calls",
                                        "estimated", "lower", "upper"}));
  });
  print_result("]," +
               report_head(profile, reply).dump(-1, ' ', true, Json::error_handler_t::replace).substr(1) +
               '\n');
}

std::string indent_for(size_t depth) {
  constexpr size_t kDeepestIndent = 40;
  std::string indent;
  for (size_t level = 0; level < std::min(depth, kDeepestIndent); ++level) indent += "│ ";
  return toned(depth > kDeepestIndent ? concat(indent, '[', depth, "] ") : indent, Tone::kDim);
}

void print_tree_text(OpenProfile& profile, const Json& request, const ReportOptions& options) {
  const Json overview = profile.ask("overview");
  const Figures figures(overview);
  const bool has_calls = profile.summary()["whyNoCalls"].is_null();
  const auto with_columns = [&](std::vector<TextTable::Cell> cells, const std::string& self,
                                const std::string& calls) {
    if (!options.callers) cells.emplace_back(self);
    if (has_calls) cells.emplace_back(calls);
    return cells;
  };
  TextTable table;
  table.add_heading(with_columns({"Total", "%"}, "Self", "Calls"),
                    options.callers ? "Function, then its callers" : "Function");
  bool any_estimate = false;
  const Json reply = profile.ask("listing", request, [&](std::string_view line) {
    const Json node = Json::parse(line);
    const bool estimated = node["estimated"];
    any_estimate |= estimated;
    table.add(
        with_columns({figures.amount(node["total"], estimated), {figures.percent(node["total"]), Tone::kDim}},
                     figures.amount(node["self"], estimated), calls_text(node["calls"])),
        indent_for(node["depth"]) + function_text(node) +
            (node["folded"] ? toned("  (+ library calls)", Tone::kDim) : "") + bounds_text(figures, node));
  });
  profile.warn(reply["warnings"]);
  print_result(report_title(profile, reply) + table.text());
  if (options.min_percent > 0) {
    print_result(toned(concat("Calls under ", number_text(options.min_percent),
                              "% are left out: --min-percent 0 lists all.\n"),
                       Tone::kDim));
  }
  if (any_estimate) explain_estimates();
}

Json stacks_target(OpenProfile& profile, const ReportOptions& options) {
  if (options.line.empty()) {
    profile.functions_named(options.function);
    return {{"name", options.function}};
  }
  const size_t colon = options.line.rfind(':');
  return {{"file", options.line.substr(0, colon)},
          {"line", parse_integer(options.line.substr(colon + 1)).value_or(0)}};
}

void print_stack(const Json& stack, const Figures& figures, const Figures& of_target, size_t rank) {
  const std::string waiting =
      stack["waiting"] > 0 ? concat(", ", figures.amount(stack["waiting"]), " waiting") : "";
  print_result(
      concat(toned(concat('#', rank, "  ", figures.amount(stack["weight"], stack["estimated"])), Tone::kBold),
             "  ", of_target.percent(stack["weight"]), waiting, bounds_text(figures, stack), '\n'));
  if (stack["omitted"] > 0)
    print_result(toned(concat("    … ", calls_text(stack["omitted"]), " outer frames\n"), Tone::kDim));
  for (const Json& frame : stack["frames"]) {
    print_result(concat("    ", function_text(frame), '\n'));
    if (!frame["source"].is_null())
      print_result(
          concat("        ", toned(printable(frame["source"].get<std::string>()), Tone::kBlue), '\n'));
  }
  print_result("\n");
}

}  // namespace

void run_tree(const ReportOptions& options) {
  OpenProfile profile(options);
  const Json request{{"tree", tree_spec(profile, options)}, {"minShare", options.min_percent / 100}};
  if (!options.json) return print_tree_text(profile, request, options);
  profile.ask("overview");  // whatever can fail does so before any of the reply is printed
  print_tree_json(profile, request);
}

void run_stacks(const ReportOptions& options) {
  const size_t colon = options.line.rfind(':');
  if (!options.line.empty() && (colon == std::string::npos || colon == 0 ||
                                parse_integer(options.line.substr(colon + 1)).value_or(0) <= 0)) {
    throw UsageError(concat("--line takes FILE:LINE, such as app.py:12, not '", options.line, "'."));
  }
  OpenProfile profile(options);
  Json request = stacks_target(profile, options);
  const unsigned limit = options.limit.value_or(options.json ? 20 : 5);
  request["limit"] = limit == 0 ? UINT32_MAX : limit;
  if (options.json) request["frameLimit"] = UINT32_MAX;
  const Json reply = profile.ask("paths", request);
  if (!reply["known"]) {
    throw Error(profile.summary()["hasLines"]
                    ? concat("No sample has the line ", options.line, ". 'profcli lines --file ",
                             options.line.substr(0, colon), "' lists those that have a cost.")
                    : "This profile has no executing lines. Use --function, or make one that has with "
                      "'profcli record'.");
  }
  const Json& figure = reply["perLineFigure"];
  if (!figure.is_null()) {
    profile.warn({concat("The file has ", figure["metric"].get<std::string>(),
                         " only per line: ", Figures(figure).amount(figure["value"]), " here. These are the ",
                         reply["metric"].get<std::string>(), " stacks of the same place.")});
  }
  Json json = report_head(profile, reply);
  if (options.json) {
    json["target_total"] = reply["targetTotal"];
    json["uncovered"] = reply["uncovered"];
    json["stacks"] = Json::array();
    for (const Json& stack : reply["stacks"]) {
      Json& frames =
          json["stacks"].emplace_back(pick(stack, {"weight", "estimated", "lower", "upper"}))["frames"];
      for (const Json& frame : stack["frames"]) frames.push_back(pick(frame, {"name", "file", "line"}));
    }
    print_json(json);
    return print_result("\n");
  }
  const Figures figures(reply);
  const Figures of_target(Json{{"unit", reply["unit"]}, {"total", reply["targetTotal"]}});
  print_result(concat(report_title(profile, reply), printable(options.function + options.line), ": ",
                      figures.amount(reply["targetTotal"]), ", ", figures.percent(reply["targetTotal"]),
                      " of the profile, on ", calls_text(reply["count"]),
                      reply["count"] == 1 ? " call path\n\n" : " call paths\n\n"));
  bool any_estimate = false;
  size_t rank = 0;
  for (const Json& stack : reply["stacks"]) {
    print_stack(stack, figures, of_target, ++rank);
    any_estimate |= stack["estimated"].get<bool>();
  }
  if (reply["count"] > rank) {
    print_result(toned(concat("The other paths hold ", figures.amount(reply["uncovered"]), ", ",
                              of_target.percent(reply["uncovered"]), ": --limit 0 lists all.\n"),
                       Tone::kDim));
  }
  if (any_estimate) explain_estimates();
}

}  // namespace truestack
