#include <algorithm>
#include <map>

#include "base/error.h"
#include "formats/json/json_dialect.h"
#include "formats/json/scalene_file.h"

namespace truestack {
namespace {

class ScaleneDialect final : public JsonDialect {
 public:
  explicit ScaleneDialect(ProfileBuilder& builder) : builder_(builder) {}

  Context visit(Context context, std::string_view key, JsonCursor& json) override {
    switch (context) {
      case kFiles: file_.sources.push_back({file_.texts.intern(key)}); return enter(json, '{', kFile);
      case kFile:
        return key == "lines"       ? enter(json, '[', kLines)
               : key == "functions" ? enter(json, '[', kFunctions)
                                    : kSkip;
      case kLines:
      case kFunctions: {
        if (json.peek() != '{') return kSkip;
        ScaleneFile::Source& source = file_.sources.back();
        (context == kLines ? source.lines : source.functions).push_back(file_.read_line(json));
        return kDone;
      }
      case kStacks:
        if (json.peek() != '[') return kSkip;
        stacks_being_read_->push_back(file_.read_stack(json));
        return kDone;
      default: break;
    }
    if (key == "files") return enter(json, '{', kFiles);
    if (key == "elapsed_time_sec") {
      file_.elapsed_seconds = json.double_or_zero();
      recognised_ = true;
      return kDone;
    }
    stacks_being_read_ = key == "stacks"            ? &file_.cpu_stacks
                         : key == "combined_stacks" ? &file_.combined_stacks
                         : key == "memory_stacks"   ? &file_.memory_stacks
                                                    : nullptr;
    return stacks_being_read_ ? enter(json, '[', kStacks) : kSkip;
  }

  bool recognised() const override { return recognised_; }
  size_t bytes_held() const override {
    return file_.bytes + file_.texts.bytes() + file_.sources.size() * sizeof(ScaleneFile::Source);
  }

  std::string_view finish(bool /*cut_short*/) override {
    constexpr double kMebibyte = 1 << 20;
    const double elapsed = file_.elapsed_seconds * 1e9;
    if (elapsed <= 0 || !is_possible_weight(elapsed)) {
      throw Error(
          "The run's length (elapsed_time_sec) is not a positive number, so Scalene's shares cannot be "
          "turned into times. Run Scalene again.");
    }
    thread_ = builder_.add_thread({.name = "all threads"});
    for (const ScaleneFile::Source& source : file_.sources) add_source(source);

    const MetricInfo cpu{Unit::kNanoseconds, "Scalene's share of the run, times the run's length"};
    const MetricInfo memory{Unit::kBytes, "bytes allocated, as Scalene sampled them"};
    add_stacks(file_.cpu_stacks, Metric::kCpu, cpu, elapsed);
    add_stacks(file_.memory_stacks, Metric::kMemory, memory, kMebibyte);
    add_stacks(file_.combined_stacks, Metric::kWall,
               {Unit::kSamples, "Scalene's samples, with native frames"}, 1);
    if (!builder_.profile.metrics[Metric::kCpu]) {
      builder_.add_note("This file has no call stacks. Run Scalene with --stacks to get them.");
    }
    add_lines(&ScaleneFile::Line::cpu_percent, Metric::kCpu, cpu, elapsed / 100);
    add_lines(&ScaleneFile::Line::allocated_mib, Metric::kMemory, memory, kMebibyte);
    add_lines(&ScaleneFile::Line::gpu_percent, Metric::kGpu,
              {Unit::kNanoseconds, "Scalene's GPU percentage, times the run's length"}, elapsed / 100);
    builder_.add_note(
        "Scalene stores shares of the run, not times. The seconds shown are each share times the run's "
        "length.");
    return "Scalene";
  }

 private:
  enum : Context { kFiles = kTop + 1, kFile, kLines, kFunctions, kStacks };

  // Scalene may list only some lines: the others stay blank.
  void add_source(const ScaleneFile::Source& source) {
    constexpr int32_t kLongestGap = 100'000;
    std::string text;
    int32_t lines = 0;
    for (const ScaleneFile::Line& line : source.lines) {
      if (line.number <= lines || line.number - lines > kLongestGap || blank_lines_ > limits::kRecordBytes)
        continue;
      blank_lines_ += line.number - lines - 1;
      text.append(line.number - lines - 1, '\n');
      text += line.text;
      if (!line.text.ends_with('\n')) text += '\n';
      lines = line.number;
    }
    if (!text.empty()) builder_.add_source(file_.texts[source.path], text);
  }

  // Memory stacks spell a method without its class. The name seen first at a line is kept for it, so that a
  // function is the same one under every metric.
  FrameId frame_for(const ScaleneFile::Frame& frame) {
    std::string_view name = file_.texts[frame.name];
    if (frame.line > 0) {
      StringId& known = name_at_line_[{frame.file, frame.line}];
      if (file_.texts[known].ends_with(concat('.', name))) name = file_.texts[known];
      // A comprehension shares its line with the function that holds it.
      if (!known || file_.texts[known].ends_with('>')) known = frame.name;
    }
    return builder_.add_frame(builder_.add_function(name, file_.texts[frame.file]), frame.line);
  }

  void add_sample(StackId stack, Metric metric, const MetricInfo& info, double weight) {
    if (!is_possible_weight(weight)) return builder_.damage.add(Damage::kBadWeight);
    builder_.add_metric(metric, info);
    builder_.add_sample(thread_, stack, metric, weight);
  }

  void add_stacks(const std::vector<ScaleneFile::Stack>& stacks, Metric metric, const MetricInfo& info,
                  double scale) {
    for (const auto& [frames, weight] : stacks) {
      StackId stack;
      for (const ScaleneFile::Frame& frame : frames) stack = builder_.add_stack(stack, frame_for(frame));
      if (stack) add_sample(stack, metric, info, weight * scale);
    }
  }

  // For a metric that has no stacks, each line is a sample one frame deep.
  void add_lines(double ScaleneFile::Line::*figure, Metric metric, MetricInfo info, double scale) {
    if (builder_.profile.metrics[metric]) return;
    info.per_line_only = true;
    for (const ScaleneFile::Source& source : file_.sources) {
      for (const ScaleneFile::Line& line : source.lines) {
        if (line.*figure == 0) continue;
        const FunctionId function =
            builder_.add_function(owner_of(source, line.number), file_.texts[source.path]);
        add_sample(builder_.add_stack({}, builder_.add_frame(function, line.number)), metric, info,
                   line.*figure * scale);
      }
    }
  }

  // The function that a line is in, where a stack or a function's extent says so.
  std::string owner_of(const ScaleneFile::Source& source, int32_t line) const {
    const auto seen = name_at_line_.find({source.path, line});
    if (seen != name_at_line_.end()) return std::string(file_.texts[seen->second]);
    const ScaleneFile::Line* innermost = nullptr;
    for (const ScaleneFile::Line& function : source.functions) {
      const bool holds_line = function.number <= line && line <= function.function_end;
      if (holds_line && (!innermost || function.number > innermost->number)) innermost = &function;
    }
    return innermost ? innermost->text : concat("[line ", line, ']');
  }

  ProfileBuilder& builder_;
  bool recognised_ = false;
  ScaleneFile file_;
  std::vector<ScaleneFile::Stack>* stacks_being_read_ = nullptr;
  ThreadId thread_;
  std::map<std::pair<StringId, int32_t>, StringId> name_at_line_;
  size_t blank_lines_ = 0;
};

}  // namespace

std::unique_ptr<JsonDialect> make_scalene_dialect(ProfileBuilder& builder) {
  return std::make_unique<ScaleneDialect>(builder);
}

}  // namespace truestack
