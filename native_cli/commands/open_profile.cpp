#include "commands/open_profile.h"

#include <algorithm>

#include "base/text.h"
#include "commands/input_file.h"
#include "commands/terminal.h"
#include "commands/usage_error.h"

namespace truestack {

OpenProfile::OpenProfile(const ReadOptions& options, Order order) : options_(options) {
  if (options.from && options.to && *options.from >= *options.to)
    throw UsageError("--from must be less than --to.");
  load(options.files, "main", order == Order::kKept || options.from || options.to);
  if (!options.metric.empty()) scope_["metric"] = options.metric;
  if (options.from || options.to)
    scope_["range"] = {options.from.value_or(-1e200), options.to.value_or(1e200)};
  if (!options.threads.empty()) choose_threads(options.threads);
}

void OpenProfile::load(const std::vector<std::string>& files, const char* slot, bool keep_order) {
  document_.call({{"op", "begin"}, {"slot", slot}, {"keepOrder", keep_order}});
  for (const std::string& file : files) push_file(document_, file);
  summary_ = document_.call({{"op", "commit"}});
}

void OpenProfile::compare_with(const std::string& before, bool by_shares) {
  load({before}, "baseline", false);
  scope_["compare"] = by_shares ? "shares" : "absolute";
}

void OpenProfile::choose_threads(const std::vector<std::string>& names) {
  const Json& threads = summary_["threads"];
  Json& chosen = scope_["threads"] = Json::array();
  for (const std::string& name : names) {
    const size_t before = chosen.size();
    for (size_t row = 0; row < threads.size(); ++row) {
      if (threads[row]["name"] == name) chosen.push_back(row);
    }
    if (chosen.size() == before)
      throw Error(concat("No thread is named '", name, "'. 'profcli info' lists the threads."));
  }
}

// Names are looked up at the first request, when a baseline has been loaded too.
void OpenProfile::apply_filters() {
  scope_["hideEstimates"] = options_.hide_estimates;
  Json hidden = Json::array();
  for (const std::string& name : options_.hidden) {
    for (const Json& function : functions_named(name)) hidden.push_back(function["function"]);
  }
  if (!options_.focus.empty()) {
    const Json found = functions_named(options_.focus);
    if (found.size() > 1)
      warn({concat(found.size(), " functions are named '", options_.focus,
                   "'. The focus is on the heaviest.")});
    scope_["focus"] = found[0]["function"];
  }
  scope_["hidden"] = hidden;
  scope_["onlyMine"] = options_.only_mine;
  scope_["collapseRecursion"] = options_.collapse_recursion;
}

Json OpenProfile::ask(const char* op, Json request, const ByteSink& sink) {
  if (!scope_.contains("hideEstimates")) apply_filters();
  request["op"] = op;
  request["scope"] = scope_;
  return document_.call(request, sink);
}

Json OpenProfile::functions_named(const std::string& name) {
  Json found = ask("resolve", {{"name", name}})["functions"];
  if (!found.empty()) return found;
  const Json alike =
      ask("functions", {{"sort", "total"}, {"limit", 3}, {"search", {{"text", name}}}})["functions"];
  std::string hint;
  for (const Json& function : alike)
    hint += concat(hint.empty() ? "" : ", ", '\'', function["name"].get<std::string>(), '\'');
  throw Error(concat("No function is named '", name, "'. ",
                     hint.empty() ? "'profcli top --limit 0' lists them all." : "Close ones: " + hint + '.'));
}

const std::vector<std::string>& OpenProfile::warn(const Json& more) {
  for (const Json* list : {&std::as_const(summary_)["warnings"], &more}) {
    for (const Json& warning : *list) {
      const auto text = warning.get<std::string>();
      if (std::find(warnings_.begin(), warnings_.end(), text) == warnings_.end())
        print_warning(warnings_.emplace_back(text));
    }
  }
  return warnings_;
}

}  // namespace truestack
