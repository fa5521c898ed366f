#include "commands/record.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <optional>

#include "base/error.h"
#include "commands/record_status.h"
#include "commands/recording_output.h"
#include "commands/terminal.h"
#include "os/child_process.h"
#include "sampler/call_counter.h"
#include "sampler/session.h"
#include "sampler/target.h"

namespace truestack {
namespace {

constexpr std::string_view kRecordingEnding = ".profrec";

std::string unused_recording_name() {
  const time_t now = time(nullptr);
  tm local{};
  std::array<char, 32> stem{};
  strftime(stem.data(), stem.size(), "profile-%Y%m%d-%H%M%S", localtime_r(&now, &local));
  const std::string name = stem.data() + std::string(kRecordingEnding);
  return access(name.c_str(), F_OK) != 0 ? name : side_file_path(stem.data(), kRecordingEnding);
}

std::string quoted_for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::strchr("/._-+", c) != nullptr;
  };
  if (std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

void tell(std::string_view line) { std::fputs((printable(line) + "\n").c_str(), stderr); }

// One run of `profcli record`.
class RecordRun {
 public:
  explicit RecordRun(const RecordOptions& options)
      : options_(options), output_(options.output.empty() ? unused_recording_name() : options.output) {
    // All that can be refused is refused before anything starts.
    check_output_name(output_);
    check_proc_support();
    if (options.command.empty()) pid_ = check_target(options.pid);
    if (options.count_calls) counter_.emplace(options.command);
    check_writable(output_);
    recording_path_ =
        output_.ends_with(kRecordingEnding) ? output_ : side_file_path(output_, kRecordingEnding);
    file_.emplace(recording_path_);
  }

  int run() {
    if (options_.command.empty()) {
      record();
      deliver();
      return 0;
    }
    ChildProcess& child = child_.emplace(counter_ ? counter_->command() : options_.command, signals_);
    pid_ = child.pid();
    try {
      record();
      deliver();
      return child.wait();
    } catch (const Error& error) {
      // The program is not to blame, and runs on.
      print_error(error.what());
      const int status = child.wait();
      return status != 0 ? status : 1;
    }
  }

 private:
  void record() {
    Session session({.pid = pid_,
                     .rate = options_.rate,
                     .duration = options_.duration,
                     .store_sources = !options_.no_source,
                     .attached = !child_,
                     .counted_command = counter_ ? counter_->description() : ""},
                    *file_);
    if (counter_) {
      session.encoder().add_warning(
          "Counting calls slowed the program, and most of all its many small calls. For true times, record "
          "without --count-calls.");
    }
    {
      StatusLine status(child_.has_value());
      session.run([&] { return should_stop(); }, [&](const Progress& progress) { status.show(progress); });
    }
    if (session.progress().samples.recorded == 0) throw Error(explain_no_samples(session.processes()));
    if (child_ && !interrupted_ && !child_->has_ended() && !session.processes().root_has_ended()) {
      print_note("The time is up and sampling has stopped. The program runs on until it ends.");
    }
    if (counter_ && child_) {
      child_->wait();
      if (!counter_->add_counts_to(session.encoder())) {
        session.encoder().add_warning(
            "No calls were counted: the program ended by a signal, os._exit() or exec.");
      }
    }
    session.finish();
    sampling_report_ = session.describe_sampling();
  }

  bool should_stop() {
    while (const int signal = signals_.take()) {
      interrupted_ |= SignalCatcher::asks_to_stop(signal);
      if (!child_) continue;
      child_->relay(signal);
      if (child_->has_ended()) return true;
    }
    return interrupted_;
  }

  std::string explain_no_samples(const ProcessTree& processes) const {
    if (const std::vector<std::string> problems = processes.problems(); !problems.empty())
      return problems.front();
    if (processes.has_found_python()) {
      return "Nothing was recorded: no Python code was running at any sample. Record for longer, or raise "
             "--rate.";
    }
    if (!child_) return not_python_message(pid_);
    return "Nothing was recorded: '" + options_.command.front() +
           "' is not Python and started none, or it ended at once. Give a command that runs CPython.";
  }

  void deliver() {
    const bool converts = recording_path_ != output_;
    if (converts) {
      try {
        convert_recording(recording_path_, output_, options_.lines, options_.threads);
      } catch (const Error& error) {
        throw Error(fmt::format("{} The recording itself is in '{}'.", error.what(), recording_path_));
      }
    }
    const std::string summary = file_->can_be_read_back() ? summarize_recording(recording_path_) : "";
    if (converts) unlink(recording_path_.c_str());
    // A program that is shutting down gets to have its say first.
    if (child_ && interrupted_) child_->wait();
    std::fputs(("\n" + summary).c_str(), stderr);
    tell(sampling_report_);
    const bool is_picture = output_.ends_with(".html") || output_.ends_with(".svg");
    tell(is_picture ? "Wrote " + output_ + ". Open it in a browser."
                    : "Wrote " + output_ + ". To view it: profcli view " + quoted_for_shell(output_));
  }

  const RecordOptions& options_;
  std::string output_;
  std::string recording_path_;
  pid_t pid_ = 0;
  SignalCatcher signals_;
  std::optional<CallCounter> counter_;
  std::optional<RecordingFile> file_;
  std::optional<ChildProcess> child_;
  bool interrupted_ = false;
  std::string sampling_report_;
};

}  // namespace

int run_record(const RecordOptions& options) { return RecordRun(options).run(); }

}  // namespace truestack
