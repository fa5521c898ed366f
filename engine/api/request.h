#pragma once

#include <nlohmann/json.hpp>

#include "api/document.h"
#include "api/workspace.h"

namespace truestack {

// One request to a loaded profile. It checks each field as it is read.
class Request {
 public:
  Request(const Json& json, Workspace& owner, TypedColumns& reply_columns, const ByteSink& reply_sink)
      : workspace(owner), columns(reply_columns), sink(reply_sink), json_(json) {}

  bool has(const char* key) const { return field(json_, key) != nullptr; }
  const Json& operator[](const char* key) const;
  bool flag(const char* key) const { return flag_in(json_, key); }
  std::string text(const char* key) const { return has(key) ? (*this)[key].get<std::string>() : ""; }
  double number(const char* key) const { return (*this)[key].get<double>(); }
  uint32_t count(const char* key, uint32_t otherwise = 0) const {
    return has(key) ? to_count((*this)[key]) : otherwise;
  }
  FunctionId function(const char* key) const { return to_function((*this)[key]); }

  Scope scope() const;
  const View& view() const { return workspace.view(scope()); }
  Tree& tree() const;
  const Matches& matches() const;
  // No index if this tree has no such node.
  NodeIndex node(Tree& tree, const char* key) const {
    return PathIds::find(tree, workspace.path_ids.labels_of(count(key)));
  }
  const Subject& subject() const { return workspace.subject(); }

  static uint32_t to_count(const Json& value);

  Workspace& workspace;
  TypedColumns& columns;
  const ByteSink& sink;

 private:
  // Null for a field that is absent or null.
  static const Json* field(const Json& object, const char* key);
  static bool flag_in(const Json& object, const char* key);
  FunctionId to_function(const Json& value) const;
  std::vector<FunctionId> to_functions(const Json* list) const;
  Selection selection(const Json& scope) const;

  const Json& json_;
};

// The metric that a comparison shows unless asked otherwise. Throws if the two have none in the same unit.
Metric shared_metric(const Profile& profile, const Profile& baseline);
// What takes the timeline's positions to the unit that replies use.
Unit timeline_unit(const Profile& profile);

}  // namespace truestack
