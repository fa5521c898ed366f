#pragma once

#include <initializer_list>

#include "commands/open_profile.h"
#include "commands/text_table.h"
#include "model/metric.h"

// What the reports share: the start of their JSON, and how they spell figures and functions.
namespace truestack {

// Spells the figures of one reply.
class Figures {
 public:
  explicit Figures(const Json& reply);
  std::string amount(const Json& value, bool estimated = false) const;
  std::string percent(const Json& value) const;
  Unit unit() const { return unit_; }

 private:
  Unit unit_;
  double total_;
};

// Only the keys that scripts are promised. The engine's replies have more, which may change.
Json pick(const Json& from, std::initializer_list<const char*> keys);
// unit, total, warnings and metric. The warnings are printed too.
Json report_head(OpenProfile& profile, const Json& reply);
void print_json(const Json& json);

// "wall: 1.24 s (elapsed time)" and a blank line.
std::string report_title(OpenProfile& profile, const Json& reply, std::FILE* stream = stdout);
std::string calls_text(const Json& calls);
// The name, then the file and line, printable.
std::string function_text(const Json& function, std::FILE* stream = stdout);
std::string short_path(const std::string& path);
// ~ and the bounds, for something that is estimated.
std::string bounds_text(const Figures& figures, const Json& item);
void explain_estimates();

// The table of `profcli top`, from a reply to `functions`.
std::string function_table(OpenProfile& profile, const Json& reply, std::FILE* stream);

}  // namespace truestack
