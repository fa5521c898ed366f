#include "commands/manual.h"

#include <string_view>

#include "base/text.h"

namespace truestack {
namespace {

constexpr std::string_view kManualDescription = R"(.PP
It samples a Python program from outside, and reads its own recordings (.profrec), pstats files from
cProfile, speedscope files, folded stacks, trace events, and the output of Scalene and pyinstrument,
gzipped or not.
A format is recognised by its content, and several files are merged.
What a profile does not know is shown as unknown, and an estimate as an estimate.
.PP
Results go to standard output.
Progress, warnings and errors go to standard error.
)";

constexpr std::string_view kManualEnding = R"(.SH ENVIRONMENT
.TP
.B BROWSER
The program with which \fBview\fR opens its page (default: \fBxdg\-open\fR, if there is a display).
.TP
.B TMPDIR
Where \fBview\fR writes its page, unless it is given a name.
.TP
.B NO_COLOR
Turns colour off.
.SH EXIT STATUS
0 when done, 1 for bad input or a failure, and 2 for wrong usage.
\fBrecord\fR with a command returns that command's status.
.SH SEE ALSO
.BR python3 (1),
and the pages in
.IR share/doc/truestack/ .
)";

// Left as they are, hyphens and quotes would be typeset, and a copied example would not run.
std::string roff(std::string_view text) {
  std::string out = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    switch (letter) {
      case '\\': out += "\\e"; break;
      case '-': out += "\\-"; break;
      case '\'': out += "\\(aq"; break;
      case '~': out += "\\(ti"; break;
      default: out += letter;
    }
  }
  return out;
}

std::string roff_usage(const CatalogOption& option, const std::string& spelling) {
  std::string flag = spelling.empty() ? "" : concat("\\fB", roff(spelling), "\\fR");
  if (option.kind == ValueKind::kNone) return flag;
  return concat(flag, flag.empty() ? "" : " ", "\\fI", roff(option.value_name), "\\fR",
                option.repeatable && option.spellings.empty() ? "..." : "");
}

std::string roff_synopsis(const CatalogCommand& command) {
  std::vector<std::string> words{concat("\\fBprofcli ", command.name, "\\fR")}, alternatives;
  bool has_optional = false;
  for (const CatalogOption& option : command.options) {
    const std::string usage = roff_usage(option, option.spellings.front());
    if (option.alternative) alternatives.push_back(usage);
    if (option.required) words.push_back(usage);
    has_optional |= !option.alternative && !option.required && option.spellings.back() != "--help";
  }
  if (!alternatives.empty()) words.push_back(concat('(', joined(alternatives, " | "), ')'));
  if (has_optional) words.emplace_back("[\\fIOPTION\\fR...]");
  for (const CatalogOption& positional : command.positionals) {
    const std::string usage = roff_usage(positional, positional.kind == ValueKind::kProgram ? "--" : "");
    words.push_back(positional.required ? usage : concat('[', usage, ']'));
  }
  return joined(words, " ") + '\n';
}

std::string roff_entry(const CatalogOption& option) {
  return concat(".TP\n", roff_usage(option, joined(option.spellings, ", ")), '\n', roff(option.description),
                ".\n");
}

std::string roff_examples(const CatalogCommand& command) {
  return concat(".PP\n.EX\n", roff(joined(command.examples, "\n")), "\n.EE\n");
}

}  // namespace

std::string manual_page(const Catalog& catalog) {
  std::string synopses, commands, filters, options;
  for (const CatalogOption& option : catalog.program.options) options += roff_entry(option);
  for (const CatalogCommand& command : catalog.commands) {
    synopses += roff_synopsis(command) + ".br\n";
    commands += concat(".SS ", command.name, '\n', roff(command.description), ".\n");
    for (const CatalogOption& positional : command.positionals) commands += roff_entry(positional);
    std::string own_filters;
    for (const CatalogOption& option : command.options) {
      if (option.spellings.back() == "--help") continue;
      (option.group == "Filters" ? own_filters : commands) += roff_entry(option);
    }
    if (!own_filters.empty()) {
      commands += ".PP\nIt also takes the \\fBFILTERS\\fR.\n";
      filters = own_filters;
    }
    commands += roff_examples(command);
  }
  return concat(".TH PROFCLI 1 \"\" \"Truestack " TRUESTACK_VERSION "\" \"User Commands\"\n.nh\n.ad l\n",
                ".SH NAME\nprofcli \\- record and read profiles of Python programs\n.SH SYNOPSIS\n", synopses,
                ".SH DESCRIPTION\n", roff(catalog.program.description), '\n', kManualDescription,
                roff_examples(catalog.program), ".SH OPTIONS\n", options, ".SH COMMANDS\n", commands,
                ".SH FILTERS\n", filters, kManualEnding);
}

}  // namespace truestack
