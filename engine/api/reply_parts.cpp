#include "api/reply_parts.h"

#include "base/text.h"

namespace truestack {
namespace {

const char* kind_name(const Subject& subject, FunctionId function) {
  switch (subject.symbols()[function].kind) {
    case FunctionKind::kWait: return "wait";
    case FunctionKind::kGpu: return "gpu";
    case FunctionKind::kRemainder: return "remainder";
    case FunctionKind::kCode: break;
  }
  return subject.traits(function).likely_wait ? "likelyWait" : "code";
}

Json line_or_null(int32_t line) { return line > 0 ? Json(line) : Json(); }

std::string_view source_line(const Profile& profile, std::string_view file, int32_t line) {
  const auto source = profile.sources.find(file);
  if (source == profile.sources.end() || line <= 0) return {};
  std::string_view text = source->second;
  for (; line > 1; --line) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + 1);
  }
  return trimmed(text.substr(0, text.find('\n')));
}

}  // namespace

double reported(const View& view, double weight) { return weight / weight_per_reported_unit(view.unit()); }
Json count_or_null(int64_t count) { return count >= 0 ? Json(count) : Json(); }
Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json roomy_object() {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(24);
  return object;
}

Json totals_part(const View& view) {
  const Amounts total = view.total();
  Json part = roomy_object();
  part["metric"] = metric_name(view.metric());
  part["unit"] = reported_unit(view.unit());
  part["total"] = reported(view, total.weight);
  if (view.comparing()) part["totalBefore"] = reported(view, total.before);
  return part;
}

Json function_ref(const Subject& subject, FunctionId function, int32_t line) {
  const Symbols& symbols = subject.symbols();
  Json ref = roomy_object();
  ref["function"] = function ? Json(function.index) : Json();
  ref["name"] = function ? symbols.name(function) : "all";
  ref["file"] = text_or_null(function ? symbols.file(function) : "");
  ref["line"] = line_or_null(function && line == 0 ? symbols[function].first_line : line);
  ref["package"] = function ? subject.traits(function).package : "";
  ref["library"] = function && subject.traits(function).library;
  ref["kind"] = function ? kind_name(subject, function) : "root";
  return ref;
}

Json label_ref(const Subject& subject, FrameId label, bool by_line) {
  const Frame frame = label ? subject.symbols()[label] : Frame{};
  // In a tree of lines, a first line would be taken for the executing one.
  return function_ref(subject, frame.function,
                      frame.line == 0 && by_line && subject.symbols().has_lines() ? -1 : frame.line);
}

Json stack_frame(const Subject& subject, FunctionId function, int32_t calling_line) {
  Json frame = function_ref(subject, function, calling_line > 0 ? calling_line : -1);
  frame["source"] = text_or_null(
      shortened(source_line(subject.profile(), subject.symbols().file(function), calling_line), 300));
  return frame;
}

void add_bounds(Json& to, const View& view, double total, const Evidence& evidence) {
  to["estimated"] = evidence.estimated();
  if (!evidence.estimated()) return;
  to["lower"] = reported(view, std::max(0.0, total - evidence.below));
  to["upper"] = reported(view, total + evidence.above);
}

void add_cost(Json& to, const View& view, const Amounts& self, const Amounts& total,
              const Evidence& evidence) {
  to["self"] = reported(view, self.weight);
  to["total"] = reported(view, total.weight);
  to["waiting"] = reported(view, total.waiting);
  to["calls"] = count_or_null(evidence.calls);
  add_bounds(to, view, total.weight, evidence);
  if (!view.comparing()) return;
  to["selfBefore"] = reported(view, self.before);
  to["totalBefore"] = reported(view, total.before);
}

std::string explain_doubt(const Symbols& symbols, const Evidence& evidence) {
  const std::string name =
      evidence.culprit ? shortened(symbols.name(evidence.culprit), 80) : "a function on this path";
  std::string cause;
  switch (evidence.doubt) {
    case Doubt::kNone: return {};
    case Doubt::kSharedCaller:
      cause = concat("Several callers share ", name,
                     ", and a pstats file does not say which of them led to what.");
      break;
    case Doubt::kRecursion:
      cause = concat("There is recursion through ", name,
                     ", and a pstats file does not say how its levels share the time.");
      break;
    case Doubt::kNoEdgeTimes:
      cause = concat("The file does not say how much time each caller spent in ", name, '.');
      break;
    case Doubt::kInconsistent: cause = concat("The file's figures around ", name, " do not add up."); break;
    case Doubt::kTooSmall:
      cause = "These calls are too small to place one by one, so the steps that led to them are left out.";
      break;
  }
  return cause + " 'profcli record' gives true stacks.";
}

}  // namespace truestack
