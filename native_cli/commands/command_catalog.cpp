#include "commands/command_catalog.h"

#include <CLI/App.hpp>

#include "base/text.h"

namespace truestack {
namespace {

std::vector<std::string> pieces_of(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

// A value's name in the help says what it is.
ValueKind kind_of_value(const std::string& name, bool positional) {
  if (contains(name, "|")) return ValueKind::kChoice;
  if (name == "PID") return ValueKind::kProcess;
  if (name == "COMMAND") return ValueKind::kProgram;
  return positional || name == "PATH" || name.starts_with("OUT") ? ValueKind::kFile : ValueKind::kText;
}

CatalogOption describe_option(const CLI::Option& option) {
  CatalogOption entry{.description = option.get_description(),
                      .group = option.get_group(),
                      .required = option.get_required(),
                      .repeatable = option.get_items_expected_max() > 1};
  for (const std::string& name : option.get_snames()) entry.spellings.push_back('-' + name);
  for (const std::string& name : option.get_lnames()) entry.spellings.push_back("--" + name);
  if (option.get_items_expected_max() == 0) return entry;
  entry.value_name = option.get_type_name().empty() ? option.get_name() : option.get_type_name();
  entry.kind = kind_of_value(entry.value_name, option.get_positional());
  if (entry.kind == ValueKind::kChoice) entry.choices = pieces_of(entry.value_name, '|');
  return entry;
}

// CLI11 keeps a group of alternatives as a subcommand without a name.
std::vector<const CLI::App*> parts_of(const CLI::App& app, bool named) {
  return app.get_subcommands([named](const CLI::App* part) { return part->get_name().empty() != named; });
}

CatalogCommand describe_command(const CLI::App& app) {
  CatalogCommand command{.name = app.get_name(), .description = app.get_description()};
  for (const std::string& line : pieces_of(app.get_footer(), '\n')) {
    if (line.starts_with("  ")) command.examples.emplace_back(trimmed(line));
  }
  for (const CLI::App* group : parts_of(app, false)) {
    for (const CLI::Option* option : group->get_options()) {
      if (option == group->get_help_ptr()) continue;
      command.options.emplace_back(describe_option(*option)).alternative = true;
    }
  }
  for (const CLI::Option* option : app.get_options())
    (option->get_positional() ? command.positionals : command.options).push_back(describe_option(*option));
  return command;
}

}  // namespace

Catalog catalog_of(const CLI::App& app) {
  Catalog catalog{.program = describe_command(app)};
  for (const CLI::App* command : parts_of(app, true)) catalog.commands.push_back(describe_command(*command));
  return catalog;
}

std::string joined(const std::vector<std::string>& words, const std::string& separator) {
  std::string text;
  for (const std::string& word : words) text += (&word == words.data() ? "" : separator) + word;
  return text;
}

}  // namespace truestack
