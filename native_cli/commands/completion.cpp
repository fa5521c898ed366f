#include "commands/completion.h"

#include <string_view>

#include "base/text.h"

namespace truestack {
namespace {

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string zsh_quoted(std::string_view text) { return concat('"', with_backslashes(text, "\"$`\\"), '"'); }
std::string fish_quoted(std::string_view text) { return concat('\'', with_backslashes(text, "'\\"), '\''); }

std::string bash_offer(const CatalogOption& option) {
  switch (option.kind) {
    case ValueKind::kChoice: return concat("offers='", joined(option.choices, " "), '\'');
    case ValueKind::kProcess: return "offers=$(cd /proc && echo [0-9]*)";
    case ValueKind::kFile: return "return";
    case ValueKind::kProgram: return "[[ $word == */* ]] && return; offers=$(compgen -c -- \"$word\")";
    default: return "offers=";
  }
}

// The branches that choose what to offer, by the word before the cursor and the word under it.
std::string bash_branches(const CatalogCommand& command, const std::string& otherwise) {
  std::string branches = "      case \"$previous $word\" in\n";
  std::vector<std::string> flags;
  for (const CatalogOption& option : command.options) {
    flags.insert(flags.end(), option.spellings.begin(), option.spellings.end());
    if (option.kind == ValueKind::kNone) continue;
    branches +=
        concat("        '", joined(option.spellings, " '* | '"), " '*) ", bash_offer(option), " ;;\n");
  }
  return concat(branches, "        *' '-*) offers='", joined(flags, " "), "' ;;\n        *) ", otherwise,
                " ;;\n      esac ;;\n");
}

std::string zsh_value(const CatalogOption& option) {
  const std::string label = concat(':', with_backslashes(option.value_name, ":"), ':');
  switch (option.kind) {
    case ValueKind::kNone: return "";
    case ValueKind::kChoice: return concat(label, '(', joined(option.choices, " "), ')');
    case ValueKind::kProcess: return label + "_pids";
    case ValueKind::kFile: return label + "_files";
    case ValueKind::kProgram: return concat("::", label, "_profcli_program");
    default: return label + ' ';
  }
}

std::string zsh_arguments(const CatalogCommand& command) {
  std::string arguments = "_arguments -S";
  const auto add = [&](const CatalogOption& option, const std::string& name) {
    arguments += " \\\n    " + zsh_quoted(concat(option.repeatable ? "*" : "", name, zsh_value(option)));
  };
  for (const CatalogOption& option : command.options) {
    for (const std::string& spelling : option.spellings) {
      const bool joins = option.kind != ValueKind::kNone && spelling.starts_with("--");
      add(option, concat(spelling, joins ? "=[" : "[", with_backslashes(option.description, "[]:"), ']'));
    }
  }
  for (const CatalogOption& positional : command.positionals) add(positional, "");
  return arguments;
}

std::string fish_value(const CatalogOption& option) {
  switch (option.kind) {
    case ValueKind::kChoice: return " -a " + fish_quoted(joined(option.choices, " "));
    case ValueKind::kProcess: return " -a '(__fish_complete_pids)'";
    case ValueKind::kFile: return " -F";
    case ValueKind::kProgram: return " -F -a '(__profcli_program)'";
    default: return "";
  }
}

std::string fish_rules(const CatalogCommand& command, const std::string& start) {
  std::string rules;
  for (const CatalogOption& option : command.options) {
    rules += start;
    for (const std::string& spelling : option.spellings)
      rules += spelling.starts_with("--") ? " -l " + spelling.substr(2) : " -s " + spelling.substr(1);
    if (option.kind != ValueKind::kNone) rules += option.kind == ValueKind::kFile ? " -r" : " -x";
    rules += concat(fish_value(option), " -d ", fish_quoted(option.description), '\n');
  }
  if (!command.positionals.empty()) rules += concat(start, fish_value(command.positionals.front()), '\n');
  return rules;
}

}  // namespace

std::string bash_completion(const Catalog& catalog) {
  std::string script =
      R"sh(# Made by "profcli completion bash". Returning without offers leaves bash to complete a file's name.
_profcli() {
  local word=$2 previous=$3 command=${COMP_WORDS[1]} offers=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD-1} " == *' -- '* ]] && return
  ((COMP_CWORD == 1)) && command=
  case $command in
)sh";
  std::vector<std::string> names;
  for (const CatalogCommand& command : catalog.commands) {
    names.push_back(command.name);
    const CatalogOption next = command.positionals.empty() ? CatalogOption{} : command.positionals.front();
    script += concat("    ", command.name, ")\n", bash_branches(command, bash_offer(next)));
  }
  script += "    '')\n" + bash_branches(catalog.program, concat("offers='", joined(names, " "), '\''));
  return script + R"sh(  esac
  compopt +o default
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}
complete -o default -F _profcli profcli
)sh";
}

std::string zsh_completion(const Catalog& catalog) {
  std::string commands, branches;
  for (const CatalogCommand& command : catalog.commands) {
    commands += concat("    ", zsh_quoted(concat(command.name, ':', command.description)), '\n');
    branches += concat("  ", command.name, ") ", zsh_arguments(command), " ;;\n");
  }
  return concat("#compdef profcli\n# Made by \"profcli completion zsh\".\n",
                "_profcli_program() {\n  [[ $words[1] == -- ]] && shift words && ((CURRENT--))\n  "
                "_normal\n}\n_profcli() {\n",
                "  local context state state_descr line\n  local -A opt_args\n  local -a subcommands=(\n",
                commands, "  )\n  ", zsh_arguments(catalog.program), R"sh( \
    ':command:{_describe command subcommands}' '*::argument:->arguments' && return
  [[ $state == arguments ]] && case $words[1] in
)sh",
                branches, R"sh(  esac
}
if [[ $funcstack[1] == _profcli ]]; then _profcli "$@"; else compdef _profcli profcli; fi
)sh");
}

std::string fish_completion(const Catalog& catalog) {
  const std::string at_first = "complete -c profcli -n __fish_use_subcommand";
  std::string script = R"sh(# Made by "profcli completion fish".
function __profcli_command_is
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]
end
function __profcli_program
    set -l words (commandline -opc)
    set -l dashes (contains -i -- -- $words); or return
    set -e words[1..$dashes]
    complete --do-complete (string join -- ' ' (string escape -- $words) (commandline -ct))
end
complete -c profcli -f
)sh" + fish_rules(catalog.program, at_first);
  for (const CatalogCommand& command : catalog.commands) {
    script += concat(at_first, " -a ", command.name, " -d ", fish_quoted(command.description), '\n');
    script +=
        fish_rules(command, concat("complete -c profcli -n '__profcli_command_is ", command.name, '\''));
  }
  return script;
}

}  // namespace truestack
