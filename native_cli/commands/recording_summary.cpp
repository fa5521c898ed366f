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
  return text + '\n' +
         function_table(profile, profile.ask("functions", {{"sort", "self"}, {"limit", 8}}), stderr);
}

}  // namespace truestack
