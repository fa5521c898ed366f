#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

// The command line as plain data, read from the parser itself, so that the manual and the shells'
// completions always have the real flags.
namespace truestack {

enum class ValueKind { kNone, kText, kChoice, kFile, kProcess, kProgram };

struct CatalogOption {
  std::vector<std::string> spellings;  // with their dashes; none for a positional argument
  std::string value_name;
  ValueKind kind = ValueKind::kNone;
  std::vector<std::string> choices;
  std::string description;
  std::string group;
  bool required = false;
  bool repeatable = false;
  bool alternative = false;  // exactly one of a command's alternatives must be given
};

struct CatalogCommand {
  std::string name;
  std::string description;
  std::vector<std::string> examples;
  std::vector<CatalogOption> options;
  std::vector<CatalogOption> positionals;
};

struct Catalog {
  CatalogCommand program;
  std::vector<CatalogCommand> commands;
};

Catalog catalog_of(const CLI::App& app);

std::string joined(const std::vector<std::string>& words, const std::string& separator);

}  // namespace truestack
