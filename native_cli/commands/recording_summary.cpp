#include "base/text.h"
#include "commands/recording_output.h"
#include "commands/report.h"

namespace truestack {

std::string summarize_recording(const std::string& profrec_path) {
  const ReadOptions by_wall{.files = {profrec_path}};
  OpenProfile profile(by_wall);
  std::string text;
  for (const Json& warning : profile.summary()["warnings"]) {
    text +=
        concat(toned("warning:", Tone::kYellow, stderr), ' ', printable(warning.get<std::string>()), '\n');
  }
  const Json overview = profile.ask("overview");
  const Figures figures(overview);
  const double running = overview["total"].get<double>() - overview["waiting"].get<double>();
  const size_t threads = profile.summary()["threads"].size();
  text += toned(concat("Running ", figures.amount(running), " (", figures.percent(running), "), waiting ",
                       figures.amount(overview["waiting"]), " (", figures.percent(overview["waiting"]),
                       "), over ", threads, threads == 1 ? " thread" : " threads"),
                Tone::kBold, stderr);
  // In a program with threads the waits would fill the table, so they get a line of their own.
  constexpr size_t kHottest = 7;
  Json reply = profile.ask("functions", {{"sort", "self"}, {"limit", 30}});
  Json hottest = Json::array();
  std::string waits;
  for (const Json& row : reply["functions"]) {
    if (row["kind"] == "wait") {
      const std::string name = row["name"];
      const size_t reason = name.find(' ') + 1;
      waits +=
          concat(waits.empty() ? "\nWaits: " : ", ", printable(name.substr(reason, name.size() - reason - 1)),
                 ' ', figures.amount(row["self"]));
    } else if (row["self"] > 0 && hottest.size() < kHottest) {
      hottest.push_back(row);
    }
  }
  reply["functions"] = hottest;
  return text + waits + '\n' + (hottest.empty() ? "" : function_table(profile, reply, stderr));
}

}  // namespace truestack
