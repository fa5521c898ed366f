// `profcli top` and `profcli diff`.

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "commands/report.h"

namespace truestack {
namespace {

// JSON is for scripts, which get every function unless they ask for fewer.
Json ask_for_functions(OpenProfile& profile, const ReportOptions& options, const std::string& sort) {
  const unsigned limit = options.limit.value_or(options.json ? 0 : 25);
  return profile.ask("functions", {{"sort", sort},
                                   {"ascending", sort == "name"},
                                   {"limit", limit == 0 ? UINT32_MAX : limit},
                                   {"search", {{"text", options.search}, {"regex", options.regex}}}});
}

Json ask_for_matches(OpenProfile& profile, const ReportOptions& options) {
  return profile.ask("search", {{"tree", {{"kind", "calls"}}},
                                {"index", 0},
                                {"search", {{"text", options.search}, {"regex", options.regex}}}});
}

void finish_function_list(const Json& reply) {
  const Json& rows = reply["functions"];
  const size_t more = reply["count"].get<size_t>() - rows.size();
  if (more > 0)
    print_result(toned(concat("… and ", with_commas(more), " more: --limit 0 lists all.\n"), Tone::kDim));
  if (std::any_of(rows.begin(), rows.end(), [](const Json& row) { return row["estimated"].get<bool>(); }))
    explain_estimates();
}

std::string counted_calls(const Json& row) {
  const bool recursive = !row["primitiveCalls"].is_null() && row["primitiveCalls"] != row["calls"];
  return calls_text(row["calls"]) + (recursive ? '/' + calls_text(row["primitiveCalls"]) : "");
}

TextTable::Cell change_cell(const Figures& figures, double before, double after, bool as_share) {
  const double change = after - before;
  const std::string size = as_share ? figures.percent(std::abs(change)) : figures.amount(std::abs(change));
  if (std::abs(change) <= 1e-12 * after) return {"0", Tone::kDim};
  return change > 0 ? TextTable::Cell{'+' + size, Tone::kRed} : TextTable::Cell{'-' + size, Tone::kBlue};
}

std::string diff_table(const Json& reply, bool as_shares) {
  const Figures figures(reply);
  const auto spelled = [&](double value) {
    return as_shares ? figures.percent(value) : figures.amount(value);
  };
  TextTable table;
  table.add_heading({"Self before", "after", "change", "Total before", "after", "change"}, "Function");
  for (const Json& row : reply["functions"]) {
    std::vector<TextTable::Cell> cells;
    for (const std::string column : {"self", "total"}) {
      const double before = row[column + "Before"];
      const double after = row[column];
      cells.emplace_back(spelled(before));
      cells.emplace_back((row["estimated"] ? "~" : "") + spelled(after));
      cells.push_back(change_cell(figures, before, after, as_shares));
    }
    const bool was_there = row["totalBefore"] > 0;
    const bool is_there = row["total"] > 0;
    table.add(cells, function_text(row) + (was_there == is_there ? ""
                                           : is_there            ? toned("  (new)", Tone::kRed)
                                                                 : toned("  (vanished)", Tone::kBlue)));
  }
  return table.text();
}

}  // namespace

std::string function_table(OpenProfile& profile, const Json& reply, std::FILE* stream) {
  const Figures figures(reply);
  const Json& rows = reply["functions"];
  const bool has_calls = profile.summary()["whyNoCalls"].is_null();
  const bool has_waits =
      std::any_of(rows.begin(), rows.end(), [](const Json& row) { return row["waiting"] > 0; });
  std::vector<TextTable::Cell> heading{"Self", "%", "Total", "%"};
  if (has_waits) heading.emplace_back(profile.summary()["waits"] == "measured" ? "Waiting" : "Waiting?");
  heading.emplace_back("Calls");
  if (has_calls) heading.emplace_back("Per call");
  TextTable table(stream);
  table.add_heading(heading, "Function");
  for (const Json& row : rows) {
    std::vector<TextTable::Cell> cells{figures.amount(row["self"]),
                                       {figures.percent(row["self"]), Tone::kDim},
                                       figures.amount(row["total"], row["estimated"]),
                                       {figures.percent(row["total"]), Tone::kDim}};
    if (has_waits) cells.emplace_back(figures.amount(row["waiting"]), Tone::kDim);
    cells.emplace_back(counted_calls(row));
    if (has_calls)
      cells.emplace_back(row["perCall"].is_null() ? "-" : figures.amount(row["perCall"], row["estimated"]));
    table.add(cells, function_text(row, stream));
  }
  return table.text();
}

void run_top(const ReportOptions& options) {
  OpenProfile profile(options);
  const Json reply =
      ask_for_functions(profile, options, options.sort == "per-call" ? "perCall" : options.sort);
  const Json matches = options.search.empty() ? Json() : ask_for_matches(profile, options);
  Json json = report_head(profile, reply);
  if (options.json) {
    if (!matches.is_null()) json["matched"] = matches["matched"];
    Json& functions = json["functions"] = Json::array();
    const bool measured_waits = profile.summary()["waits"] == "measured";
    for (const Json& row : reply["functions"]) {
      Json& function =
          functions.emplace_back(pick(row, {"name", "file", "line", "self", "total", "calls", "estimated"}));
      function["primitive_calls"] = row["primitiveCalls"];
      function["waiting"] = measured_waits ? row["waiting"] : Json();
      function["probably_waiting"] = row["kind"] == "likelyWait";
    }
    print_json(json);
    return print_result("\n");
  }
  print_result(report_title(profile, reply) + function_table(profile, reply, stdout));
  finish_function_list(reply);
  if (!matches.is_null()) {
    const Figures figures(matches);
    print_result(concat("Matches cover ", figures.amount(matches["matched"], matches["estimated"]), ", ",
                        figures.percent(matches["matched"]), " of the profile.\n"));
  }
  if (const Json& why = profile.summary()["whyNoCalls"]; !why.is_null())
    print_result(toned(why.get<std::string>() + '\n', Tone::kDim));
}

void run_diff(const ReportOptions& options) {
  OpenProfile profile(options);
  profile.compare_with(options.before, options.shares);
  const Json reply = ask_for_functions(profile, options, options.sort + "Change");
  Json json = report_head(profile, reply);
  if (options.json) {
    json["total_before"] = reply["totalBefore"];
    json["total_after"] = reply["total"];
    Json& functions = json["functions"] = Json::array();
    for (const Json& row : reply["functions"]) {
      Json& function = functions.emplace_back(pick(row, {"name", "file", "line"}));
      function["self_before"] = row["selfBefore"];
      function["self_after"] = row["self"];
      function["total_before"] = row["totalBefore"];
      function["total_after"] = row["total"];
      function["estimated"] = row["estimated"];
    }
    print_json(json);
    return print_result("\n");
  }
  const Figures figures(reply);
  const std::string metric = figures.unit() == Unit::kSamples ? "samples" : reply["metric"];
  const std::string title = options.shares ? "as shares of each profile's total"
                                           : concat(figures.amount(reply["totalBefore"]), " before, ",
                                                    figures.amount(reply["total"]), " after");
  print_result(toned(concat(metric, ": ", title), Tone::kBold) + "\n\n" + diff_table(reply, options.shares));
  finish_function_list(reply);
}

}  // namespace truestack
