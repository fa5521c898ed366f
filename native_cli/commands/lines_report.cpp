// `profcli lines`.

#include <fstream>
#include <sstream>

#include "base/text.h"
#include "commands/report.h"

namespace truestack {
namespace {

std::string profiled_file(OpenProfile& profile, const ReportOptions& options) {
  if (!options.function.empty()) {
    const Json file = profile.functions_named(options.function)[0]["file"];
    if (file.is_null())
      throw Error(concat('\'', options.function, "' has no file. Ask for one of its callers."));
    return file;
  }
  const Json matches = profile.ask("matchSources", {{"paths", Json::array({options.file})}})["matches"];
  if (matches.empty()) {
    throw Error(concat("The profile has no file '", options.file,
                       "', or more than one. Give more of its path: 'profcli top --json' shows them."));
  }
  return matches[0]["file"];
}

// What was stored with the profile is the code that ran. A file on disk is used only if the user names it.
std::vector<std::string> source_lines(OpenProfile& profile, const std::string& file,
                                      const std::string& named) {
  const Json stored = profile.ask("source", {{"file", file}})["text"];
  std::istringstream from_profile(stored.is_null() ? "" : stored.get<std::string>());
  std::ifstream from_disk(stored.is_null() ? named : "");
  std::istream& text = stored.is_null() ? static_cast<std::istream&>(from_disk) : from_profile;
  std::vector<std::string> lines{""};
  for (std::string line; std::getline(text, line);) {
    if (line.ends_with('\r')) line.pop_back();
    for (size_t tab; (tab = line.find('\t')) != std::string::npos;) line.replace(tab, 1, "    ");
    lines.push_back(line);
  }
  return lines;
}

}  // namespace

void run_lines(const ReportOptions& options) {
  OpenProfile profile(options);
  if (!profile.summary()["hasLines"])
    throw Error("This profile has no executing lines. Make one that has with 'profcli record'.");
  const std::string file = profiled_file(profile, options);
  const Json reply = profile.ask("lines", {{"file", file}});
  const std::vector<std::string> source = source_lines(profile, file, options.file);
  Json json = report_head(profile, reply);
  json["file"] = file;
  json["lines"] = Json::array();
  const Figures figures(reply);
  TextTable table;
  table.add_heading({"Self", "Total", "%", "Line"}, printable(short_path(file)));
  for (const Json& line : reply["lines"]) {
    const size_t number = line["line"];
    json["lines"].emplace_back(pick(line, {"line", "self", "total", "figures"}))["source"] =
        number < source.size() ? Json(source[number]) : Json();
    std::string text = number < source.size() ? printable(shortened(source[number], 160)) : "";
    for (const Json& figure : line["figures"]) {
      if (figure["metric"] == reply["metric"]) continue;
      text += toned(concat("  (", figure["metric"].get<std::string>(),
                           " on this line: ", Figures(figure).amount(figure["value"]), ')'),
                    Tone::kDim);
    }
    table.add({figures.amount(line["self"]),
               figures.amount(line["total"]),
               {figures.percent(line["total"]), Tone::kDim},
               {std::to_string(number), Tone::kDim}},
              text);
  }
  if (!options.json) return print_result(report_title(profile, reply) + table.text());
  print_json(json);
  print_result("\n");
}

}  // namespace truestack
