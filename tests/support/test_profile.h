#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "api/document.h"
#include "base/text.h"

namespace truestack::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline std::string fixture(const std::string& name) {
  std::ifstream file(TRUESTACK_FIXTURES "/" + name, std::ios::binary);
  EXPECT_TRUE(file) << name;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

inline void load_into(Document& document, const std::vector<std::string>& files, const char* slot = "main") {
  document.call({{"op", "begin"}, {"slot", slot}});
  for (size_t i = 0; i < files.size(); ++i) {
    document.call({{"op", "openFile"}, {"name", concat("file", i + 1)}});
    document.push(files[i]);
    document.call({{"op", "closeFile"}});
  }
  document.call({{"op", "commit"}});
}

// Files in the engine, with its replies printed as text, so that a failure reads like a picture.
class TestProfile {
 public:
  explicit TestProfile(const std::string& file) { load_into(document, {file}); }
  explicit TestProfile(const std::vector<std::string>& files) { load_into(document, files); }

  Json ask(const char* op, Json request = Json::object(), const ByteSink& sink = {}) {
    request["op"] = op;
    request["scope"] = scope;
    return document.call(request, sink);
  }
  Json summary() { return ask("summary"); }
  std::vector<std::string> warnings() { return summary()["warnings"]; }
  double total() { return ask("overview")["total"]; }
  Json id(const std::string& name) { return ask("resolve", {{"name", name}})["functions"].at(0)["function"]; }
  Json function(const std::string& name) { return ask("function", {{"function", id(name)}})["function"]; }
  Json functions(const char* sort = "self") {
    return ask("functions", {{"sort", sort}, {"limit", 1e9}})["functions"];
  }

  std::vector<Json> nodes(const Json& spec = {{"kind", "calls"}}) {
    std::vector<Json> all;
    ask("listing", {{"tree", spec}, {"minShare", 0}},
        [&](std::string_view line) { all.push_back(Json::parse(line)); });
    return all;
  }

  // A line for each node, "name total/self", indented by depth. An estimate starts with ~.
  std::string tree(const Json& spec = {{"kind", "calls"}}) {
    std::string text = "\n";
    for (const Json& node : nodes(spec)) {
      text +=
          concat(std::string(2 * node["depth"].get<size_t>(), ' '), node["estimated"] ? "~" : "",
                 node["name"].get<std::string>(), spec.contains("byLine") ? ':' + node["line"].dump() : "",
                 ' ', number_text(node["total"]), '/', number_text(node["self"]), '\n');
    }
    return text;
  }

  // "main:3 > load:8 = 5" for each path.
  std::vector<std::string> paths(Json target, unsigned limit = 10) {
    target["limit"] = limit;
    std::vector<std::string> lines;
    const Json reply = ask("paths", target);
    for (const Json& stack : reply["stacks"]) {
      std::string line;
      for (const Json& frame : stack["frames"]) {
        line += concat(line.empty() ? "" : " > ", frame["name"].get<std::string>(),
                       frame["line"].is_null() ? "" : ':' + frame["line"].dump());
      }
      lines.push_back(concat(line, " = ", number_text(stack["weight"])));
    }
    return lines;
  }

  std::string exported(const char* format, Json options = Json::object()) {
    std::string bytes;
    options["format"] = format;
    options["viewer"] = "/* viewer */";
    export_warnings = ask("export", options, [&](std::string_view piece) { bytes += piece; })["warnings"];
    return bytes;
  }

  Document document;
  Json scope = Json::object();
  std::vector<std::string> export_warnings;
};

// The message of the Error that the work throws.
template <typename Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

inline std::string refusal_of(const std::string& file) {
  return error_of([&] { TestProfile profile(file); });
}

}  // namespace truestack::test
