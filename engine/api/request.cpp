#include "api/request.h"

#include <algorithm>

#include "base/merge_sort.h"
#include "base/text.h"

namespace truestack {
namespace {

std::string list_metrics(const Profile& profile) {
  std::string list;
  for (const Metric metric : kMetrics) {
    if (const auto& info = profile.metrics[metric])
      list += concat(list.empty() ? "" : ", ", metric_name(metric), " (", reported_unit(info->unit), ')');
  }
  return list;
}

bool comparable(const Profile& a, const Profile& b, Metric metric) {
  return a.metrics[metric] && b.metrics[metric] && a.metrics[metric]->unit == b.metrics[metric]->unit;
}

[[noreturn]] void refuse_comparison(const Profile& profile, const Profile& baseline) {
  throw Error(
      concat("The profiles cannot be compared, because their metrics or units differ. The one before has ",
             list_metrics(baseline), ", and the one after has ", list_metrics(profile),
             ". Choose a metric that both have, or record both in the same way."));
}

Metric metric_called(const Profile& profile, const std::string& name) {
  for (const Metric metric : kMetrics) {
    if (metric_name(metric) == name && profile.metrics[metric]) return metric;
  }
  throw Error(
      concat("This profile has no ", name, " metric. Choose one that it has: ", list_metrics(profile), '.'));
}

template <typename T>
void sort_unique(std::vector<T>& items) {
  merge_sort(items.begin(), items.end(), std::less<>());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

Metric shared_metric(const Profile& profile, const Profile& baseline) {
  if (comparable(profile, baseline, profile.default_metric())) return profile.default_metric();
  for (const Metric metric : kMetrics) {
    if (comparable(profile, baseline, metric)) return metric;
  }
  refuse_comparison(profile, baseline);
}

Unit timeline_unit(const Profile& profile) {
  for (const Thread& thread : profile.threads) {
    if (!thread.starts.empty() && profile.metrics[thread.clock]) return profile.metrics[thread.clock]->unit;
  }
  return Unit::kNanoseconds;
}

const Json* Request::field(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

bool Request::flag_in(const Json& object, const char* key) {
  const Json* value = field(object, key);
  return value && value->get<bool>();
}

const Json& Request::operator[](const char* key) const {
  if (const Json* value = field(json_, key)) return *value;
  throw Error(concat("The request has no '", key, "'."));
}

uint32_t Request::to_count(const Json& value) {
  return static_cast<uint32_t>(std::clamp<double>(value.get<double>(), 0, UINT32_MAX));
}

FunctionId Request::to_function(const Json& value) const {
  const FunctionId id(to_count(value));
  if (id.index >= subject().symbols().function_count()) {
    throw Error(
        "The request names a function that this profile does not have. Clear the selection and the filters.");
  }
  return id;
}

std::vector<FunctionId> Request::to_functions(const Json* list) const {
  std::vector<FunctionId> ids;
  if (!list) return ids;
  for (const Json& value : *list) ids.push_back(to_function(value));
  sort_unique(ids);
  return ids;
}

Selection Request::selection(const Json& scope) const {
  const Profile& profile = subject().profile();
  Selection selection{profile.default_metric()};
  const Json* compare = field(scope, "compare");
  if (compare) {
    if (!subject().baseline()) throw Error("There is no baseline to compare with. Load one first.");
    selection.comparing = *compare == "shares" ? Comparing::kShares : Comparing::kAbsolute;
    selection.metric = shared_metric(profile, subject().baseline()->profile);
  }
  if (const Json* metric = field(scope, "metric"))
    selection.metric = metric_called(profile, metric->get<std::string>());
  if (compare && !comparable(profile, subject().baseline()->profile, selection.metric))
    refuse_comparison(profile, subject().baseline()->profile);
  if (const Json* threads = field(scope, "threads")) {
    selection.threads.emplace();
    for (const Json& value : *threads) {
      if (to_count(value) >= profile.threads.size())
        throw Error("The request names a thread that this profile does not have. Show all threads.");
      selection.threads->emplace_back(to_count(value));
    }
    sort_unique(*selection.threads);
  }
  if (const Json* range = field(scope, "range")) {
    if (!profile.has_timeline())
      throw Error(
          "This profile has no timeline, so no range of it can be chosen. 'profcli record' keeps one.");
    const double scale = weight_per_reported_unit(timeline_unit(profile));
    selection.range = {range->at(0).get<double>() * scale, range->at(1).get<double>() * scale};
  }
  return selection;
}

Scope Request::scope() const {
  const Json none = Json::object();
  const Json& scope = has("scope") ? (*this)["scope"] : none;
  Filters filters;
  filters.only_mine = flag_in(scope, "onlyMine");
  if (filters.only_mine) filters.unfolded = to_functions(field(scope, "unfolded"));
  if (const Json* focus = field(scope, "focus")) filters.focus = to_function(*focus);
  filters.hidden = to_functions(field(scope, "hidden"));
  filters.collapse_recursion = flag_in(scope, "collapseRecursion");
  filters.hide_estimates = flag_in(scope, "hideEstimates");
  return {selection(scope), filters};
}

Tree& Request::tree() const {
  using Kind = TreeSpec::Kind;
  const Json& json = (*this)["tree"];
  const Scope chosen = scope();
  const std::string kind = json.at("kind").get<std::string>();
  TreeSpec spec{kind == "inverted"  ? Kind::kInverted
                : kind == "callers" ? Kind::kCallers
                : kind == "callees" ? Kind::kCallees
                                    : Kind::kCalls};
  if (spec.kind == Kind::kCallers || spec.kind == Kind::kCallees)
    spec.function = to_function(json.at("function"));
  // Lines move between two versions of a program.
  spec.by_line = flag_in(json, "byLine") && chosen.selection.comparing == Comparing::kNo;
  return workspace.tree(chosen, spec);
}

const Matches& Request::matches() const {
  const Json* search = field(json_, "search");
  return workspace.matches(search ? Search{search->at("text").get<std::string>(), flag_in(*search, "regex")}
                                  : Search{});
}

}  // namespace truestack
