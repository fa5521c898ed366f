#include "commands/report.h"

#include <filesystem>

#include "base/text.h"
#include "model/weight_text.h"

namespace truestack {

Figures::Figures(const Json& reply)
    : unit_(reply["unit"] == "seconds" ? Unit::kNanoseconds
            : reply["unit"] == "bytes" ? Unit::kBytes
                                       : Unit::kSamples),
      total_(reply.value("total", 0.0)) {}

std::string Figures::amount(const Json& value, bool estimated) const {
  return (estimated ? "~" : "") + weight_text(value.get<double>() * weight_per_reported_unit(unit_), unit_);
}

std::string Figures::percent(const Json& value) const { return percent_text(value.get<double>(), total_); }

Json pick(const Json& from, std::initializer_list<const char*> keys) {
  Json picked = Json::object();
  for (const char* key : keys) {
    if (from.contains(key)) picked[key] = from[key];
  }
  return picked;
}

Json report_head(OpenProfile& profile, const Json& reply) {
  Json head = pick(reply, {"unit", "total"});
  head["warnings"] = profile.warn(reply.value("warnings", Json::array()));
  head["metric"] = reply["metric"];
  return head;
}

// All ASCII, so that no name can act on a terminal.
void print_json(const Json& json) { print_result(json.dump(-1, ' ', true, Json::error_handler_t::replace)); }

std::string report_title(OpenProfile& profile, const Json& reply, std::FILE* stream) {
  const Figures figures(reply);
  std::string meaning;
  for (const Json& metric : profile.summary()["metrics"]) {
    if (metric["metric"] != reply["metric"]) continue;
    meaning = metric["meaning"].get<std::string>() +
              (metric["perLineOnly"] ? "; per line only, with no stacks" : "");
  }
  const std::string total = figures.amount(reply["total"]);
  const std::string title = figures.unit() == Unit::kSamples
                                ? total + " samples"
                                : reply["metric"].get<std::string>() + ": " + total;
  return concat(toned(title, Tone::kBold, stream), toned(" (" + printable(meaning) + ')', Tone::kDim, stream),
                "\n\n");
}

std::string calls_text(const Json& calls) {
  return calls.is_null() ? "-" : with_commas(calls.get<uint64_t>());
}

std::string short_path(const std::string& path) {
  std::error_code ignored;
  static const std::string kHere = std::filesystem::current_path(ignored).string() + '/';
  if (const size_t packages = path.rfind("-packages/"); packages != std::string::npos)
    return path.substr(packages + 10);
  if (const size_t library = path.rfind("/lib/python"); library != std::string::npos)
    return path.substr(path.find('/', library + 5) + 1);
  return kHere.size() > 2 && path.starts_with(kHere) ? path.substr(kHere.size()) : path;
}

std::string function_text(const Json& function, std::FILE* stream) {
  const Tone tone = function["kind"] == "wait" || function["kind"] == "remainder" ? Tone::kDim : Tone::kPlain;
  std::string text = toned(printable(shortened(function["name"].get<std::string>(), 160)), tone, stream);
  if (!function["file"].is_null()) {
    const std::string line = function["line"].is_null() ? "" : concat(':', function["line"].get<int>());
    text +=
        "  " + toned(printable(short_path(function["file"].get<std::string>())) + line, Tone::kDim, stream);
  }
  if (function["kind"] == "likelyWait")
    text += "  " + toned("(probably waiting: inferred from its name)", Tone::kDim, stream);
  return text;
}

std::string bounds_text(const Figures& figures, const Json& item) {
  if (!item.contains("lower")) return "";
  if (item["lower"] == item["upper"])
    return "  " + toned("(the total is sure, but not its self time)", Tone::kYellow);
  return "  " + toned(concat("(estimated: ", figures.amount(item["lower"]), " to ",
                             figures.amount(item["upper"]), ')'),
                      Tone::kYellow);
}

void explain_estimates() {
  print_note(
      "~ marks an estimate: a pstats file keeps caller-callee pairs, not stacks. 'profcli record' gives true "
      "stacks.");
}

}  // namespace truestack
