// `profcli info`.

#include "base/text.h"
#include "commands/report.h"

namespace truestack {
namespace {

std::string thread_table(const Json& summary) {
  TextTable table;
  std::vector<TextTable::Cell> heading;
  for (const Json& metric : summary["metrics"])
    heading.emplace_back(metric["unit"] == "samples" ? "samples" : metric["metric"].get<std::string>());
  table.add_heading(heading, "Thread");
  for (const Json& thread : summary["threads"]) {
    std::vector<TextTable::Cell> cells;
    for (const Json& metric : summary["metrics"])
      cells.emplace_back(Figures(metric).amount(thread["totals"][metric["metric"].get<std::string>()]));
    std::string process =
        thread["process"].is_null() ? "" : "  " + shortened(thread["process"].get<std::string>(), 60);
    if (!thread["pid"].is_null()) process += concat("  pid ", thread["pid"].get<int64_t>());
    table.add(cells, printable(thread["name"].get<std::string>()) + toned(printable(process), Tone::kDim));
  }
  return table.text();
}

}  // namespace

void run_info(const ReportOptions& options) {
  OpenProfile profile(options, OpenProfile::Order::kKept);
  const Json& summary = profile.summary();
  Json json = report_head(profile, profile.ask("functions", {{"sort", "self"}}));
  if (options.json) {
    json.update(pick(summary, {"files", "threads", "timeline", "notes"}));
    for (const Json& metric : summary["metrics"]) {
      json["metrics"].emplace_back(pick(metric, {"metric", "unit", "meaning"}))["per_line_only"] =
          metric["perLineOnly"];
    }
    print_json(json);
    return print_result("\n");
  }
  const auto print_line = [](const char* label, const std::string& text) {
    print_result(toned(label, Tone::kBold) + printable(text) + '\n');
  };
  for (const Json& file : summary["files"])
    print_line("File      ",
               concat(file["name"].get<std::string>(), " (", file["format"].get<std::string>(), ')'));
  for (const Json& metric : summary["metrics"]) {
    print_line("Metric    ",
               concat(metric["metric"].get<std::string>(), " in ", metric["unit"].get<std::string>(), ": ",
                      metric["meaning"].get<std::string>(), metric["perLineOnly"] ? "; per line only" : ""));
  }
  if (const Json& timeline = summary["timeline"]; !timeline.is_null()) {
    print_line("Timeline  ",
               concat(with_decimals(timeline["start"], 3), " to ", with_decimals(timeline["end"], 3), ' ',
                      timeline["unit"].get<std::string>(),
                      timeline["clock"] ? "" : ", with samples laid end to end"));
  }
  print_line("Calls     ",
             summary["whyNoCalls"].is_null() ? "counted" : summary["whyNoCalls"].get<std::string>());
  for (const Json& note : summary["notes"]) print_line("Note      ", note);
  if (!summary["threads"].empty()) print_result('\n' + thread_table(summary));
}

}  // namespace truestack
