#include "commands/dump.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "commands/terminal.h"
#include "sampler/target.h"
#include "sampler/thread_reader.h"

namespace truestack {
namespace {

struct DumpedFrame {
  std::string name;
  std::string file;
  int32_t line;
};

struct DumpedThread {
  pid_t tid;
  std::string name;
  Reading reading;
  std::vector<DumpedFrame> frames;  // outermost first
  bool truncated = false;
};

std::vector<DumpedThread> dump_threads(pid_t pid, ThreadReader& reader) {
  std::vector<WatchedThread> watched;
  for (const pid_t tid : list_threads(pid)) watched.push_back(reader.watch(tid));

  std::vector<DumpedThread> threads;
  for (WatchedThread& thread : watched) {
    Reading reading = reader.read(thread);
    for (int retry = 0; retry < 10 && reading.activity == Activity::kUnreadable; ++retry) {
      sleep_until(monotonic_now() + kMillisecond);
      reading = reader.read(thread);
    }
    if (reading.activity == Activity::kNotInPython || reading.activity == Activity::kGone) continue;
    DumpedThread dumped{.tid = thread.task.tid(), .reading = reading};
    if (reading.activity != Activity::kUnreadable) {
      const PythonStack& stack = reader.stack();
      for (auto frame = stack.frames.rbegin(); frame != stack.frames.rend(); ++frame) {
        dumped.frames.push_back({frame->code->name, frame->code->file, frame->line});
      }
      dumped.truncated = stack.truncated;
    }
    dumped.name = reader.name_of(thread).value_or(default_thread_name(pid, dumped.tid));
    threads.push_back(std::move(dumped));
  }
  return threads;
}

std::string_view state_name(Activity activity) {
  return activity == Activity::kRunning ? "running" : activity == Activity::kWaiting ? "waiting" : "unknown";
}

std::string dump_as_text(pid_t pid, const Runtime& runtime, const std::vector<DumpedThread>& threads) {
  std::string text = fmt::format("Process {}: {}\nPython {}{}, most recent call last\n", pid,
                                 printable(describe_process(pid)), runtime.version.text(),
                                 runtime.layout.free_threaded ? " (free-threaded)" : "");
  if (threads.empty()) text += "\nNo thread is running Python code.\n";
  for (const DumpedThread& thread : threads) {
    text += fmt::format("\nThread {} \"{}\": {}\n", thread.tid, printable(thread.name),
                        state_name(thread.reading.activity));
    if (thread.truncated) text += "    [outer frames left out]\n";
    for (const DumpedFrame& frame : thread.frames) {
      text += fmt::format("    {} ({}{})\n", printable(frame.name), printable(frame.file),
                          frame.line > 0 ? fmt::format(":{}", frame.line) : "");
    }
    if (thread.reading.activity == Activity::kWaiting) {
      text += fmt::format("    [waiting: {}]\n", wait_reason_name(thread.reading.reason));
    }
  }
  return text;
}

std::string dump_as_json(pid_t pid, const Runtime& runtime, const std::vector<DumpedThread>& threads) {
  using Json = nlohmann::ordered_json;
  Json reply{{"pid", pid},
             {"command", describe_process(pid)},
             {"python", runtime.version.text()},
             {"free_threaded", runtime.layout.free_threaded},
             {"threads", Json::array()}};
  for (const DumpedThread& thread : threads) {
    Json frames = Json::array();
    for (const DumpedFrame& frame : thread.frames) {
      frames.push_back(
          {{"name", frame.name}, {"file", frame.file}, {"line", frame.line > 0 ? Json(frame.line) : Json()}});
    }
    const bool waits = thread.reading.activity == Activity::kWaiting;
    reply["threads"].push_back({{"tid", thread.tid},
                                {"name", thread.name},
                                {"state", state_name(thread.reading.activity)},
                                {"reason", waits ? Json(wait_reason_name(thread.reading.reason)) : Json()},
                                {"truncated", thread.truncated},
                                {"frames", std::move(frames)}});
  }
  return reply.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

int run_dump(const DumpOptions& options) {
  check_proc_support();
  raise_descriptor_limit();
  const pid_t pid = check_target(options.pid);
  ReadingTools tools;
  const std::optional<Runtime> runtime = probe_for_python(pid, tools.memory, true);
  if (!runtime) throw Error(not_python_message(pid));
  ThreadReader reader(pid, *runtime, tools);
  const std::vector<DumpedThread> threads = dump_threads(pid, reader);
  print_result((options.json ? dump_as_json : dump_as_text)(pid, *runtime, threads));
  return 0;
}

}  // namespace truestack
