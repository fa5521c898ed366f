#include <map>

#include "base/error.h"
#include "formats/frame_spelling.h"
#include "formats/json/json_dialect.h"
#include "formats/json/trace_tracks.h"

namespace truestack {
namespace {

class TraceEventDialect final : public JsonDialect {
 public:
  explicit TraceEventDialect(ProfileBuilder& builder) : builder_(builder) {}

  Context visit(Context context, std::string_view key, JsonCursor& json) override {
    switch (context) {
      case kEvents:
        if (json.peek() != '{') return kSkip;
        add(read_event(json));
        return kDone;
      case kFileInfo: return key == "files" ? enter(json, '{', kSources) : kSkip;
      case kSources: return read_source(key, json);
      default:
        return key == "traceEvents" ? enter(json, '[', kEvents)
               : key == "file_info" ? enter(json, '{', kFileInfo)
                                    : kSkip;
    }
  }

  bool recognised() const override { return recognised_; }
  size_t bytes_held() const override {
    return 2 * events_kept_ * sizeof(TraceTrack::Slice) + ids_.bytes() + launches_.bytes() + source_bytes_;
  }

  std::string_view finish(bool /*cut_short*/) override {
    for (TraceTrack& track : tracks_) {
      const auto named = process_names_.find(track.info.process);
      const std::string pid = track.info.process;
      track.info.process = !track.gpu_work.empty()         ? concat("GPU ", pid)
                           : named != process_names_.end() ? named->second
                                                           : concat("process ", pid);
    }
    add_trace_samples(tracks_, launches_.size(), builder_);
    for (const auto& [path, text] : sources_) builder_.add_source(path, text);
    return "trace events";
  }

 private:
  enum : Context { kEvents = kTop + 1, kFileInfo, kSources };
  struct Event {
    Position position;
    std::string_view phase, category, name, pid, tid, file, label;
    std::optional<int64_t> start, duration, correlation;
    int32_t line = 0;
  };

  // VizTracer's {path: [text, line count]}.
  Context read_source(std::string_view path, JsonCursor& json) {
    if (json.peek() != '[') return kSkip;
    std::string text;
    json.array([&] { text += json.string_or_empty(); });
    source_bytes_ += path.size() + text.size() + sizeof sources_[0];
    sources_.emplace_back(path, std::move(text));
    return kDone;
  }

  // Ids are kept as they are spelled: they can be strings, or too large for a double.
  static std::string_view read_spelling(JsonCursor& json) {
    if (json.peek() == '"') return json.raw_string();
    const char* const start = json.at();
    json.skip();
    return {start, static_cast<size_t>(json.at() - start)};
  }

  static std::string_view read_text(JsonCursor& json, std::string& scratch) {
    if (json.peek() == '"') return json.string(scratch);
    json.skip();
    return {};
  }

  static std::optional<int64_t> read_microseconds(JsonCursor& json) {
    if (json.peek() != '"') return json.integer_if_any(3);
    Decimal number;
    return parse_decimal(json.raw_string().data(), number) ? number.to_integer(3) : std::nullopt;
  }

  Event read_event(JsonCursor& json) {
    Event event{json.position()};
    json.object([&](std::string_view key) {
      if (key == "ph") {
        event.phase = read_spelling(json);
      } else if (key == "ts" || key == "dur") {
        (key == "ts" ? event.start : event.duration) = read_microseconds(json);
      } else if (key == "pid" || key == "tid") {
        (key == "pid" ? event.pid : event.tid) = read_spelling(json);
      } else if (key == "name") {
        event.name = read_text(json, name_scratch_);
      } else if (key == "cat") {
        event.category = read_spelling(json);
      } else if (key == "args" && json.peek() == '{') {
        json.object([&](std::string_view argument) { read_argument(argument, json, event); });
      } else {
        json.skip();
      }
    });
    return event;
  }

  void read_argument(std::string_view key, JsonCursor& json, Event& event) {
    if (key == "filename") {
      event.file = read_text(json, file_scratch_);
    } else if (key == "name") {
      event.label = read_text(json, label_scratch_);
    } else if (key == "line") {
      event.line = to_line(json.integer_if_any().value_or(0));
    } else if (key == "correlation") {
      event.correlation = json.integer_if_any();
    } else {
      json.skip();
    }
  }

  TraceTrack& track_of(const Event& event) {
    const uint32_t pid = ids_.intern(event.pid).index;
    const uint32_t row = track_index_.intern(pair_key(pid, ids_.intern(event.tid).index));
    if (row == tracks_.size()) {
      if (row >= limits::kThreads) {
        throw Error(concat("The trace has more than the limit of ", with_commas(limits::kThreads),
                           " threads. Trace a shorter run."));
      }
      const std::optional<int64_t> tid = parse_integer(event.tid);
      tracks_.push_back({{.name = concat(tid || event.tid.empty() ? "thread " : "", event.tid),
                          .process = std::string(event.pid),
                          .pid = parse_integer(event.pid).value_or(kUnknownId),
                          .tid = tid.value_or(kUnknownId)}});
    }
    return tracks_[row];
  }

  FrameId frame_of(const Event& event, bool on_gpu) {
    if (event.category == "py-spy")
      return builder_.add_frame(builder_.add_function(event.name, event.file), event.line);
    // Tracers give a function's first line.
    std::optional<SpelledFrame> spelled;
    if (!on_gpu)
      spelled = event.category == "python_function" ? split_pytorch_frame(event.name)
                                                    : split_name_then_file(event.name);
    const auto [name, file, line] = spelled.value_or(SpelledFrame{event.name});
    return builder_.add_frame(builder_.add_function(name, file, line, on_gpu));
  }

  void add(const Event& event) {
    if (event.phase.size() != 1) return;
    recognised_ = true;
    const char phase = event.phase[0];
    const std::string_view category = event.category;
    if (phase == 'M' && event.name == "thread_name") track_of(event).info.name = trimmed(event.label);
    if (phase == 'M' && event.name == "process_name") process_names_[std::string(event.pid)] = event.label;
    if (phase != 'X' && phase != 'B' && phase != 'E') return;
    // PyTorch's spans that only mark time, and would count it twice.
    if (category == "Trace" || category == "cuda_sync" || category == "gpu_user_annotation" ||
        category == "overhead")
      return;
    if (!event.start || (phase == 'X' && (event.duration.value_or(-1) < 0 ||
                                          *event.start + *event.duration >= int64_t{1} << 62))) {
      return builder_.damage.add(Damage::kBadEvent, event.position);
    }
    TraceTrack& track = track_of(event);
    if (category == "py-spy" && event.file.empty()) {
      const std::optional<SpelledThread> thread = split_py_spy_thread(event.name);
      if (thread) track.info.name = thread->name;
      if (thread || event.name.starts_with("process ")) return;
    }
    ++events_kept_;
    if (phase != 'X') {
      track.edges.push_back({*event.start, phase == 'B' ? frame_of(event, false) : FrameId()});
      return;
    }
    const bool on_gpu = category == "kernel" || category == "gpu_memcpy" || category == "gpu_memset" ||
                        category == "Kernel" || category == "Memcpy" || category == "Memset";
    const bool launches = category == "cuda_runtime" || category == "cuda_driver" || category == "Runtime";
    const uint32_t launch = (on_gpu || launches) && event.correlation ? launches_.intern(*event.correlation)
                                                                      : TraceTrack::kNoLaunch;
    (on_gpu ? track.gpu_work : track.slices)
        .push_back({*event.start, *event.start + *event.duration, frame_of(event, on_gpu), launch});
  }

  ProfileBuilder& builder_;
  bool recognised_ = false;
  std::string name_scratch_, file_scratch_, label_scratch_;
  StringPool ids_;
  KeyIndex track_index_;
  std::vector<TraceTrack> tracks_;
  KeyIndex launches_;
  std::map<std::string, std::string> process_names_;
  std::vector<std::pair<std::string, std::string>> sources_;
  size_t events_kept_ = 0;
  size_t source_bytes_ = 0;
};

}  // namespace

std::unique_ptr<JsonDialect> make_trace_event_dialect(ProfileBuilder& builder) {
  return std::make_unique<TraceEventDialect>(builder);
}

}  // namespace truestack
