// `profcli convert` and `profcli view`.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <thread>

#include "base/text.h"
#include "commands/embedded_viewer.h"
#include "commands/open_profile.h"
#include "commands/output_file.h"
#include "commands/recording_output.h"
#include "commands/terminal.h"
#include "commands/usage_error.h"

namespace truestack {
namespace {

std::string format_for_output(const std::string& path) {
  constexpr std::array<std::pair<std::string_view, const char*>, 7> kEndings{{
      {".profrec", "profrec"},
      {".speedscope.json", "speedscope"},
      {".folded", "folded"},
      {".pstats", "pstats"},
      {".prof", "pstats"},
      {".svg", "svg"},
      {".html", "html"},
  }};
  for (const auto& [ending, format] : kEndings) {
    if (!fold_case(path).ends_with(ending)) continue;
    if (ending == ".html" && embedded_viewer().empty()) {
      throw Error(
          "This profcli was built without the viewer, so it cannot write pages. Build it with scripts/build, "
          "which uses Emscripten.");
    }
    return format;
  }
  throw UsageError(
      concat("The ending of '", path,
             "' names no format. Use .profrec, .speedscope.json, .folded, .pstats, .svg or .html."));
}

bool narrows(const ReadOptions& options) {
  return !options.threads.empty() || options.from || options.to || options.only_mine ||
         !options.focus.empty() || !options.hidden.empty() || options.collapse_recursion ||
         options.hide_estimates;
}

std::string title_for(const ConvertOptions& options) {
  if (!options.title.empty()) return to_valid_utf8(options.title);
  const std::string first = to_valid_utf8(std::filesystem::path(options.files.front()).filename().string());
  return options.files.size() == 1 ? first : concat(first, " and ", options.files.size() - 1, " more");
}

enum class FileWarnings { kPrinted, kLeftToCaller };

void convert(const ConvertOptions& options, FileWarnings file_warnings) {
  const std::string format = format_for_output(options.output);
  if ((format == "profrec" || format == "html") && narrows(options)) {
    throw UsageError(
        "A .profrec or .html file holds the whole profile, so it takes no filters. Apply them when you read "
        "it.");
  }
  for (const std::string& input : options.files) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, options.output, absent)) {
      throw UsageError(concat("The output '", options.output,
                              "' is also an input, which would be lost. Choose another name."));
    }
  }
  OutputFile output(options.output);
  OpenProfile profile(options, OpenProfile::Order::kKept);
  const Json request{{"format", format},
                     {"lines", options.lines},
                     {"threads", options.thread_frames},
                     {"title", title_for(options)},
                     {"viewer", format == "html" ? embedded_viewer() : ""}};
  const Json reply = profile.ask("export", request, [&](std::string_view bytes) { output.write(bytes); });
  output.commit();
  if (file_warnings == FileWarnings::kPrinted) profile.warn();
  for (const Json& warning : reply["warnings"]) print_warning(warning.get<std::string>());
}

// In a folder that only this user can read: a profile can hold source code.
std::string temporary_page_path(const std::string& input) {
  const char* base = std::getenv("TMPDIR");
  std::string folder = concat(base && *base ? base : "/tmp", "/profcli-XXXXXX");
  if (!mkdtemp(folder.data()))
    throw Error(concat("Cannot make the folder '", folder, "': ", std::strerror(errno),
                       ". Set TMPDIR, or name the page with -o."));
  return concat(folder, '/',
                input == "-" ? "profile" : shortened(std::filesystem::path(input).stem().string(), 50),
                ".html");
}

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

// False if there is no display, or the opener fails at once.
bool open_in_browser(std::string page) {
  std::string opener = environment_value("BROWSER");
  opener = opener.substr(0, opener.find(':'));
  if (opener.empty() && environment_value("DISPLAY").empty() && environment_value("WAYLAND_DISPLAY").empty())
    return false;
  if (opener.empty()) opener = "xdg-open";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  const std::array<char*, 3> arguments{opener.data(), page.data(), nullptr};
  pid_t child = 0;
  const int failure = posix_spawnp(&child, opener.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return false;
  // A browser that was not yet running stays for as long as the user likes.
  for (int waits = 0; waits < 50; ++waits) {
    int status = 0;
    if (waitpid(child, &status, WNOHANG) == child) return status == 0;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

}  // namespace

void check_output_name(const std::string& path) { format_for_output(path); }

void convert_recording(const std::string& profrec_path, const std::string& output, bool lines, bool threads) {
  convert({{.files = {profrec_path}}, output, lines, threads, std::filesystem::path(output).stem()},
          FileWarnings::kLeftToCaller);
}

void run_convert(const ConvertOptions& options) { convert(options, FileWarnings::kPrinted); }

void run_view(const ConvertOptions& options) {
  ConvertOptions page = options;
  if (format_for_output(page.output.empty() ? ".html" : page.output) != "html")
    throw UsageError("The output of view must end in .html.");
  if (page.output.empty()) page.output = temporary_page_path(options.files.front());
  try {
    run_convert(page);
  } catch (const Error&) {
    if (options.output.empty()) rmdir(std::filesystem::path(page.output).parent_path().c_str());
    throw;
  }
  const std::string path = std::filesystem::absolute(page.output);
  if (!open_in_browser(path))
    print_note("No browser could be opened. Open this page in one, on any machine:");
  print_result(printable(path) + '\n');
}

}  // namespace truestack
