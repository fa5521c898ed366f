#pragma once

#include <nlohmann/json.hpp>

#include "api/document.h"
#include "commands/options.h"

namespace truestack {

// Files loaded into the engine, with the options turned into the scope of every request.
class OpenProfile {
 public:
  // Without time order, memory follows distinct stacks. Options that need the order keep it anyway.
  enum class Order { kDropped, kKept };
  explicit OpenProfile(const ReadOptions& options, Order order = Order::kDropped);
  void compare_with(const std::string& before, bool by_shares);

  Json ask(const char* op, Json request = Json::object(), const ByteSink& sink = {});
  const Json& summary() const { return summary_; }
  // The functions of this name, heaviest first. Throws if there is none.
  Json functions_named(const std::string& name);
  // Prints each warning that has not been printed yet, and returns them all.
  const std::vector<std::string>& warn(const Json& more = Json::array());

 private:
  void load(const std::vector<std::string>& files, const char* slot, bool keep_order);
  void choose_threads(const std::vector<std::string>& names);
  void apply_filters();

  const ReadOptions& options_;
  Document document_;
  Json summary_;
  Json scope_ = Json::object();
  std::vector<std::string> warnings_;
};

}  // namespace truestack
