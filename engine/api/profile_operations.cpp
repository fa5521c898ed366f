#include <algorithm>

#include "analysis/breakdowns.h"
#include "analysis/selection.h"
#include "api/operations.h"
#include "api/reply_parts.h"
#include "base/text.h"
#include "export/export.h"
#include "formats/profrec_encoder.h"
#include "formats/saved_page.h"
#include "layout/timeline.h"

namespace truestack::operations {
namespace {

Json describe_files(const Profile& profile) {
  Json files = Json::array();
  for (const auto& [name, format] : profile.files) {
    Json& file = files.emplace_back();
    file["name"] = name;
    file["format"] = format;
  }
  return files;
}

Json describe_thread(const Profile& profile, const Thread& thread) {
  Json json;
  json["name"] = thread.name;
  json["process"] = text_or_null(thread.process);
  json["pid"] = count_or_null(thread.pid);
  Json& totals = json["totals"] = Json::object();
  for (const Metric metric : kMetrics) {
    const auto& info = profile.metrics[metric];
    if (info)
      totals[std::string(metric_name(metric))] =
          thread_total(thread, metric) / weight_per_reported_unit(info->unit);
  }
  return json;
}

Json describe_timeline(const Profile& profile) {
  if (!profile.has_timeline()) return {};
  const auto [start, end] = timeline_extent(profile);
  if (end <= start) return {};
  const Unit unit = timeline_unit(profile);
  Json json;
  json["start"] = start / weight_per_reported_unit(unit);
  json["end"] = end / weight_per_reported_unit(unit);
  json["unit"] = reported_unit(unit);
  json["clock"] = std::none_of(profile.threads.begin(), profile.threads.end(),
                               [](const Thread& thread) { return thread.timing == Timing::kOrdered; });
  return json;
}

std::string_view why_no_calls(const Profile& profile) {
  if (profile.counted_calls()) return {};
  if (!profile.graph.empty() && profile.has_samples()) return "Only some of the merged files count calls.";
  return "Calls were not counted: a sampler sees stacks, not calls. 'profcli record --count-calls' and "
         "cProfile count them.";
}

const char* how_waits_are_known(const Subject& subject) {
  const Symbols& symbols = subject.profile().symbols;
  bool measured = subject.profile().states_measured();
  bool inferred = false;
  for (size_t row = 0; row < symbols.function_count(); ++row) {
    measured |= symbols[FunctionId(row)].kind == FunctionKind::kWait && subject.profile().graph.empty();
    inferred |= subject.traits(FunctionId(row)).likely_wait;
  }
  return inferred ? "inferred" : measured ? "measured" : "unknown";
}

}  // namespace

Json summary(const Request& request) {
  const Profile& profile = request.subject().profile();
  const LoadedProfile* baseline = request.subject().baseline();
  Json reply = roomy_object();
  reply["files"] = describe_files(profile);
  reply["metrics"] = Json::array();
  for (const Metric metric : kMetrics) {
    if (!profile.metrics[metric]) continue;
    Json& json = reply["metrics"].emplace_back();
    json["metric"] = metric_name(metric);
    json["unit"] = reported_unit(profile.metrics[metric]->unit);
    json["meaning"] = profile.metrics[metric]->meaning;
    json["perLineOnly"] = profile.metrics[metric]->per_line_only;
  }
  reply["defaultMetric"] =
      metric_name(baseline ? shared_metric(profile, baseline->profile) : profile.default_metric());
  reply["threads"] = Json::array();
  for (const Thread& thread : profile.threads) reply["threads"].push_back(describe_thread(profile, thread));
  reply["warnings"] = profile.warnings;
  reply["notes"] = profile.notes;
  reply["fromCallGraph"] = !profile.graph.empty() || (baseline && !baseline->profile.graph.empty());
  reply["whyNoCalls"] = text_or_null(why_no_calls(profile));
  reply["hasLines"] = profile.symbols.has_lines();
  reply["waits"] = how_waits_are_known(request.subject());
  reply["timeline"] = describe_timeline(profile);
  reply["baseline"] = nullptr;
  if (baseline) {
    reply["baseline"]["files"] = describe_files(baseline->profile);
    for (const std::string& warning : baseline->profile.warnings)
      reply["warnings"].push_back("Baseline: " + warning);
  }
  return reply;
}

Json overview(const Request& request) {
  const View& view = request.view();
  Json reply = totals_part(view);
  reply["waiting"] = reported(view, view.total().waiting);
  reply["exactShare"] = exact_share(view.paths());
  return reply;
}

Json timeline(const Request& request) {
  constexpr uint32_t kMostBuckets = 20'000;
  constexpr size_t kMostTracks = 500;
  const Profile& profile = request.subject().profile();
  const double scale = weight_per_reported_unit(timeline_unit(profile));
  const uint32_t buckets = std::clamp<uint32_t>(request.count("buckets"), 1, kMostBuckets);
  const bool merged = request.flag("merged");
  const size_t first = merged ? 0 : std::min<size_t>(request.count("firstTrack"), profile.threads.size());
  const size_t tracks =
      merged ? 1
             : std::min({size_t{request.count("trackCount")}, kMostTracks, profile.threads.size() - first});

  Json reply;
  reply["threads"] = Json::array();
  reply["labels"] = Json::array();
  std::vector<float> running, waiting, unknown;
  std::vector<uint32_t> label;
  KeyIndex labelled;
  for (size_t row = first; row < first + tracks; ++row) {
    TimelineTrack track(request.number("from") * scale, request.number("to") * scale, buckets);
    for (size_t thread = row; thread < (merged ? profile.threads.size() : row + 1); ++thread)
      track.add(profile, profile.threads[thread]);
    if (!merged) reply["threads"].push_back(row);
    for (const TimelineTrack::Bucket& bucket : track.finish()) {
      running.push_back(static_cast<float>(bucket.running));
      waiting.push_back(static_cast<float>(bucket.waiting));
      unknown.push_back(static_cast<float>(bucket.unknown));
      label.push_back(bucket.leaf ? labelled.intern(bucket.leaf.index) : UINT32_MAX);
      if (label.back() == reply["labels"].size())
        reply["labels"].push_back(function_ref(request.subject(), bucket.leaf));
    }
  }
  request.columns["running"] = std::move(running);
  request.columns["waiting"] = std::move(waiting);
  request.columns["unknown"] = std::move(unknown);
  request.columns["label"] = std::move(label);
  return reply;
}

Json write_export(const Request& request) {
  if (!request.sink) throw Error("An export needs a sink to write to.");
  const Profile& profile = request.subject().profile();
  const std::string format = request.text("format");
  ExportOptions options{request.flag("lines"), request.flag("threads"), request.text("title")};
  if (options.title.empty()) options.title = profile.files.front().name;
  Scope scope = request.scope();
  scope.selection.comparing = Comparing::kNo;
  const View& view = request.workspace.view(scope);
  Warnings warnings;
  if (format == "profrec") {
    write_profrec(profile, request.sink);
  } else if (format == "html") {
    write_saved_page(profile, options.title, view.metric(), request.text("viewer"), request.sink);
  } else if (format == "folded") {
    warnings = export_folded(view, options, request.sink);
  } else if (format == "speedscope") {
    warnings = export_speedscope(view, options, request.sink);
  } else if (format == "pstats") {
    warnings = export_pstats(view, request.sink);
  } else if (format == "svg") {
    warnings = export_svg(view, options, request.sink);
  } else {
    throw Error(concat("There is no export format '", format,
                       "'. Use profrec, speedscope, folded, pstats, svg or html."));
  }
  Json reply;
  reply["warnings"] = warnings;
  return reply;
}

}  // namespace truestack::operations
