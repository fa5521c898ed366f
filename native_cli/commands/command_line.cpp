#include "commands/command_line.h"

#include <CLI/CLI.hpp>
#include <functional>

#include "base/text.h"
#include "commands/completion.h"
#include "commands/dump.h"
#include "commands/manual.h"
#include "commands/options.h"
#include "commands/record.h"
#include "commands/terminal.h"
#include "commands/usage_error.h"

namespace truestack {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

// CLI11's own range checks let "nan" through, and print their bounds in full.
CLI::Validator number_in(double least, double most, const std::string& wanted) {
  return {[=](const std::string& text) {
            char* end = nullptr;
            const double value = std::strtod(text.c_str(), &end);
            return !text.empty() && *end == '\0' && value >= least && value <= most
                       ? ""
                       : concat("'", text, "' is not ", wanted);
          },
          ""};
}

// The choices become the value's name, which is where the help and the catalog find them.
CLI::Option* one_of(CLI::Option* option, const std::vector<std::string>& choices) {
  return option->check(CLI::IsMember(choices).description(""))->type_name(joined(choices, "|"));
}

// Every command and flag, and the options that they fill.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "profcli " TRUESTACK_VERSION, "Print the version and exit");
    app_.require_subcommand(0, 1);
    app_.footer(
        "Examples:\n"
        "  profcli record -o app.profrec -- python app.py\n"
        "  profcli view app.profrec\n"
        "  profcli stacks app.profrec --function parse\n\n"
        "Reads .profrec, pstats (cProfile), speedscope, folded stacks, Scalene, pyinstrument and trace "
        "events,\n"
        "gzipped or not. 'profcli COMMAND --help' has each command's options and examples.");
    add_record();
    add_dump();
    add_top();
    add_tree();
    add_stacks();
    add_lines();
    add_diff();
    add_info();
    add_convert();
    add_view();
    add_completion();
    add_manual();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      const std::vector<CLI::App*> chosen = app_.get_subcommands();
      throw UsageError(concat(error.what(), ". See 'profcli ",
                              chosen.empty() ? "" : chosen[0]->get_name() + ' ', "--help'."));
    }
    if (action_) return action_();
    std::fputs(app_.help().c_str(), stderr);
    return kWrongUsage;
  }

 private:
  CLI::App& add_command(const char* name, const char* description, const char* examples,
                        const std::function<int()>& action) {
    CLI::App& command = *app_.add_subcommand(name, description);
    command.group("Commands")->footer(concat("Examples:\n", examples))->callback([this, action] {
      action_ = action;
    });
    return command;
  }

  template <typename Options>
  static std::function<int()> running(void (*run)(const Options&), const Options& options) {
    return [run, &options] {
      run(options);
      return 0;
    };
  }

  static void add_files(CLI::App& command, ReadOptions& options) {
    command.add_option("FILE", options.files, "Profiles to read, which are merged; - is standard input")
        ->required()
        ->type_name("");
  }

  static void add_metric(CLI::App& command, ReadOptions& options) {
    one_of(command.add_option("--metric", options.metric,
                              "What to weigh by (default: the profile's first time metric)"),
           {"wall", "cpu", "memory", "gpu"});
  }

  static void add_filters(CLI::App& command, ReadOptions& options) {
    add_metric(command, options);
    const CLI::Validator any_time = number_in(-1e15, 1e15, "a number of seconds");
    for (CLI::Option* filter : {
             command.add_option("--thread", options.threads, "Only threads of this name; repeatable")
                 ->type_name("NAME")
                 ->allow_extra_args(false),
             command.add_option("--from", options.from, "Only from this point of the timeline")
                 ->type_name("SECONDS")
                 ->check(any_time),
             command.add_option("--to", options.to, "Only up to this point of the timeline")
                 ->type_name("SECONDS")
                 ->check(any_time),
             command.add_flag("--only-mine", options.only_mine,
                              "Fold library calls into the one that entered the library"),
             command.add_option("--focus", options.focus, "Only what runs inside this function")
                 ->type_name("NAME"),
             command
                 .add_option("--hide", options.hidden,
                             "Give this function's weight to its callers; repeatable")
                 ->type_name("NAME")
                 ->allow_extra_args(false),
             command.add_flag("--collapse-recursion", options.collapse_recursion,
                              "Merge recursive calls into the outermost"),
             command.add_flag("--hide-estimates", options.hide_estimates,
                              "Put the estimated calls of a pstats file in one remainder"),
         }) {
      filter->group("Filters");
    }
  }

  CLI::App& add_report(const char* name, const char* description, const char* examples,
                       void (*run)(const ReportOptions&)) {
    CLI::App& command = add_command(name, description, examples, running(run, report_));
    command.add_flag("--json", report_.json, "Print JSON");
    return command;
  }

  void add_limit(CLI::App& command, const char* description) {
    command.add_option("--limit", report_.limit, description)
        ->type_name("N")
        ->check(number_in(0, UINT32_MAX, "a count from 0"));
  }

  void add_function_list(CLI::App& command, const std::vector<std::string>& orders) {
    add_limit(command, "List this many functions; 0 for all (default: 25, or all with --json)");
    one_of(command.add_option("--sort", report_.sort, "What to order by (default: self)"), orders);
    CLI::Option* search = command
                              .add_option("--search", report_.search,
                                          "Only functions whose name or file has this text, in any case")
                              ->type_name("TEXT");
    command.add_flag("--regex", report_.regex, "Take the search as a regular expression")->needs(search);
    add_filters(command, report_);
  }

  void add_record() {
    CLI::App& command = add_command(
        "record", "Sample a Python program, and say why its threads wait",
        "  profcli record -- python app.py --its-flag\n"
        "  profcli record -o report.html -- python -m pytest\n"
        "  profcli record --pid 1234 --duration 30\n"
        "  profcli record --count-calls -- python app.py",
        [this] {
          if (record_.command.empty() && record_.pid == 0) {
            throw UsageError(
                "Say what to record: 'profcli record -- python app.py', or 'profcli record --pid PID'.");
          }
          return run_record(record_);
        });
    command
        .add_option("-o,--output", record_.output,
                    "The file to write; its ending picks the format (default: a new .profrec file)")
        ->type_name("OUT");
    command.add_option("--rate", record_.rate, "Samples per second (default: 1000)")
        ->type_name("HZ")
        ->check(number_in(1e-3, 1e6, "a rate above 0 and up to 1000000"));
    command.add_option("--duration", record_.duration, "Stop sampling after this long")
        ->type_name("SECONDS")
        ->check(number_in(1e-6, 1e9, "a number of seconds above 0"));
    CLI::Option* pid = add_pid(command, record_.pid, "Attach to this running process");
    command
        .add_flag("--count-calls", record_.count_calls,
                  "Also count calls with cProfile, which slows the program")
        ->excludes(pid);
    command.add_flag("--no-source", record_.no_source,
                     "Leave the program's source code out of the recording");
    add_spelling(command, record_.lines, record_.threads);
    command.add_option("COMMAND", record_.command, "The program to run, after --")
        ->type_name("")
        ->excludes(pid);
    command.positionals_at_end();
  }

  static CLI::Option* add_pid(CLI::App& command, int& pid, const char* description) {
    return command.add_option("-p,--pid", pid, description)
        ->type_name("PID")
        ->check(number_in(1, INT32_MAX, "a process id"));
  }

  static void add_spelling(CLI::App& command, bool& lines, bool& threads) {
    command.add_flag("--lines", lines,
                     "In folded, speedscope and SVG output, a frame for each executing line");
    command.add_flag("--threads", threads, "In folded output, the thread's name as the first frame");
  }

  void add_dump() {
    CLI::App& command = add_command("dump", "Print every thread's stack and state, once",
                                    "  profcli dump --pid 1234", [this] { return run_dump(dump_); });
    add_pid(command, dump_.pid, "The process to look at")->required();
    command.add_flag("--json", dump_.json, "Print JSON");
  }

  void add_top() {
    CLI::App& command = add_report("top", "List the heaviest functions",
                                   "  profcli top app.prof\n"
                                   "  profcli top app.profrec --metric cpu --only-mine\n"
                                   "  profcli top run-*.profrec --sort total --search json",
                                   run_top);
    add_files(command, report_);
    add_function_list(command, {"self", "total", "waiting", "calls", "per-call", "name"});
  }

  void add_tree() {
    CLI::App& command = add_report("tree", "Print the call tree, or the caller tree",
                                   "  profcli tree app.prof --min-percent 5\n"
                                   "  profcli tree app.profrec --callers\n"
                                   "  profcli tree app.profrec --callers --function checksum --lines",
                                   run_tree);
    add_files(command, report_);
    command.add_flag("--callers", report_.callers,
                     "Start from where the weight was spent, and go up to the callers");
    command.add_option("--function", report_.function, "Only the callees, or the callers, of this function")
        ->type_name("NAME");
    command.add_flag("--lines", report_.lines, "A node for each executing line");
    command
        .add_option("--min-percent", report_.min_percent,
                    "Leave out lighter nodes; 0 for all, up to 2,000,000 (default: 1)")
        ->type_name("P")
        ->check(number_in(0, 100, "a percentage from 0 to 100"));
    add_filters(command, report_);
  }

  void add_stacks() {
    CLI::App& command = add_report("stacks", "Print the heaviest call paths to a function or a line",
                                   "  profcli stacks app.profrec --function checksum\n"
                                   "  profcli stacks app.profrec --line app.py:12 --metric memory",
                                   run_stacks);
    add_files(command, report_);
    CLI::Option_group& target = *command.add_option_group("Target");
    target.require_option(1);
    target.add_option("--function", report_.function, "Functions of this name, in any class")
        ->type_name("NAME");
    target.add_option("--line", report_.line, "This line; the end of the file's path is enough")
        ->type_name("FILE:LINE");
    add_limit(command, "List this many paths; 0 for all (default: 5, or 20 with --json)");
    add_filters(command, report_);
  }

  void add_lines() {
    CLI::App& command = add_report("lines", "Print the cost of each line of a source file",
                                   "  profcli lines app.profrec --file app.py\n"
                                   "  profcli lines app.profrec --function checksum --metric cpu",
                                   run_lines);
    add_files(command, report_);
    CLI::Option_group& target = *command.add_option_group("Target");
    target.require_option(1);
    target.add_option("--file", report_.file, "This file; it is read if the profile has no source for it")
        ->type_name("PATH");
    target.add_option("--function", report_.function, "The file of this function")->type_name("NAME");
    add_filters(command, report_);
  }

  void add_diff() {
    CLI::App& command = add_report("diff", "Compare two profiles, function by function",
                                   "  profcli diff before.profrec after.profrec\n"
                                   "  profcli diff before.prof after.prof --sort total --shares",
                                   run_diff);
    command.add_option("BEFORE", report_.before, "The baseline")->required()->type_name("");
    command.add_option("AFTER", report_.files, "The profile to compare with it")
        ->required()
        ->expected(1)
        ->allow_extra_args(false)
        ->type_name("");
    command.add_flag("--shares", report_.shares,
                     "Compare shares of each total, for runs of different lengths");
    add_function_list(command, {"self", "total"});
  }

  void add_info() {
    CLI::App& command = add_report("info", "Say what a profile holds: metrics, threads and notes",
                                   "  profcli info app.profrec", run_info);
    add_files(command, report_);
    add_metric(command, report_);
  }

  void add_title(CLI::App& command) {
    command
        .add_option("--title", convert_.title, "The title of a page or picture (default: the file's name)")
        ->type_name("TEXT");
  }

  void add_convert() {
    CLI::App& command =
        add_command("convert", "Write a profile in another format, or as a page or picture",
                    "  profcli convert app.profrec -o app.pstats\n"
                    "  profcli convert app.prof -o report.html\n"
                    "  profcli convert app.profrec -o cpu.folded --metric cpu --lines --threads",
                    running(run_convert, convert_));
    add_files(command, convert_);
    command
        .add_option("-o,--output", convert_.output,
                    "Ends in .profrec, .speedscope.json, .folded, .pstats, .svg or .html")
        ->required()
        ->type_name("OUT");
    add_spelling(command, convert_.lines, convert_.thread_frames);
    add_title(command);
    add_filters(command, convert_);
  }

  void add_view() {
    CLI::App& command = add_command("view", "Open profiles in the browser, as one page that needs no network",
                                    "  profcli view app.profrec\n"
                                    "  profcli view worker-*.prof -o workers.html",
                                    running(run_view, convert_));
    add_files(command, convert_);
    command.add_option("-o,--output", convert_.output, "Keep the page here (default: in a temporary folder)")
        ->type_name("OUT.html");
    add_title(command);
    add_metric(command, convert_);
  }

  void add_completion() {
    CLI::App& command =
        add_command("completion", "Print a script that lets a shell complete commands and flags",
                    "  source <(profcli completion bash)\n"
                    "  profcli completion fish > ~/.config/fish/completions/profcli.fish",
                    [this] {
                      const auto write = shell_ == "bash"  ? bash_completion
                                         : shell_ == "zsh" ? zsh_completion
                                                           : fish_completion;
                      print_result(write(catalog_of(app_)));
                      return 0;
                    });
    one_of(command.add_option("SHELL", shell_, "The shell to write for"), {"bash", "zsh", "fish"})
        ->required();
  }

  void add_manual() {
    add_command("manual", "Print the man page", "  profcli manual | man -l -", [this] {
      print_result(manual_page(catalog_of(app_)));
      return 0;
    });
  }

  CLI::App app_{
      "Truestack: a profiler and profile reader for Python that never passes off a guess as a measurement.",
      "profcli"};
  std::function<int()> action_;
  RecordOptions record_;
  DumpOptions dump_;
  ReportOptions report_;
  ConvertOptions convert_;
  std::string shell_;
};

}  // namespace

int run_command_line(int argc, char** argv) {
  try {
    const int status = CommandLine().run(argc, argv);
    flush_results();
    return status;
  } catch (const UsageError& error) {
    print_error(error.what());
    return kWrongUsage;
  } catch (const std::bad_alloc&) {
    print_error(
        "There is not enough memory for this profile. Record a shorter one, or open fewer files at once.");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return kFailure;
}

}  // namespace truestack
