#include "formats/profrec_reader.h"

#include <cmath>

#include "base/crc32.h"
#include "base/error.h"
#include "base/text.h"
#include "formats/profrec_format.h"
#include "formats/pstats/call_counts.h"

namespace truestack {
namespace {

struct BadRecord {};

// The fields of a block's records. Anything out of range throws BadRecord.
class RecordFields {
 public:
  explicit RecordFields(std::string_view bytes) : rest_(bytes) {}

  bool done() const { return rest_.empty(); }
  uint8_t byte() { return static_cast<uint8_t>(take(1)[0]); }
  std::string_view text() { return take(number()); }

  uint64_t number() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const uint8_t part = byte();
      value |= uint64_t{part & 0x7fU} << shift;
      if (part < 0x80) return value;
    }
    throw BadRecord();
  }
  size_t below(uint64_t limit) {
    const uint64_t value = number();
    if (value >= limit) throw BadRecord();
    return static_cast<size_t>(value);
  }
  bool flag() { return below(2) == 1; }
  int64_t signed_number() {
    const uint64_t value = number();
    return static_cast<int64_t>(value >> 1) ^ -static_cast<int64_t>(value & 1);
  }
  double amount(double least = 0) {
    const uint64_t coded = number();
    const double value = (coded & profrec::kDouble)
                             ? load_bytes<double>(take(8).data())
                             : static_cast<double>(coded >> 2) * ((coded & profrec::kWhole) ? 1 : 1000);
    if (std::isnan(value) || value < least || value > 1e12 * limits::kWeight) throw BadRecord();
    return value;
  }
  CallTally tally(double least_time) {
    return {signed_number(), signed_number(), amount(least_time), amount(least_time)};
  }

 private:
  std::string_view take(uint64_t count) {
    if (count > rest_.size()) throw BadRecord();
    const std::string_view part(rest_.data(), static_cast<size_t>(count));
    rest_.remove_prefix(part.size());
    return part;
  }

  std::string_view rest_;
};

class ProfrecReader final : public Reader {
 public:
  explicit ProfrecReader(ProfileBuilder& builder) : builder_(builder) {}

  size_t read(const Window& window) override {
    std::string_view rest = window.bytes;
    if (!has_header_) {
      if (rest.size() < profrec::kHeaderBytes) return 0;
      check_version(load_bytes<uint32_t>(&rest[profrec::kMagic.size()]));
      has_header_ = true;
      rest.remove_prefix(profrec::kHeaderBytes);
    }
    while (!stopped_ && !rest.empty()) {
      const Position position = at_byte(window.offset + window.bytes.size() - rest.size());
      if (ended_) return stop(Damage::kTrailingData, position, window);
      if (rest.size() < profrec::kBlockHeaderBytes) break;
      const auto length = load_bytes<uint32_t>(rest.data());
      if (length == 0 || length > limits::kRecordBytes - profrec::kBlockHeaderBytes)
        return stop(Damage::kBadBlock, position, window);
      if (rest.size() - profrec::kBlockHeaderBytes < length) break;
      const std::string_view records = rest.substr(profrec::kBlockHeaderBytes, length);
      if (crc32_of(records) != load_bytes<uint32_t>(&rest[4]) || !read_records(records))
        return stop(Damage::kBadBlock, position, window);
      rest.remove_prefix(profrec::kBlockHeaderBytes + length);
    }
    return window.bytes.size() - (stopped_ ? 0 : rest.size());
  }

  std::string_view finish(const Window& rest) override {
    if (!ended_ && !stopped_) builder_.damage.add(Damage::kUnfinishedRecording, at_byte(rest.offset));
    for (const std::string& pstats : counted_) add_call_counts(pstats, builder_);
    if (!builder_.graph.empty())
      builder_.add_metric(Metric::kWall, builder_.profile.metrics[Metric::kWall].value_or(MetricInfo{}));
    return "profrec";
  }

  size_t bytes_held() const override {
    return stacks_.bytes() + counted_bytes_ + threads_.capacity() * sizeof(ThreadState) +
           (functions_.capacity() + frames_.capacity()) * sizeof(FrameId);
  }

 private:
  struct ThreadState {
    ThreadId id;
    Metric clock;
    double end = 0;
  };

  static void check_version(uint32_t version) {
    if (version == profrec::kVersion) return;
    throw Error(concat("The recording says at byte 8 that it has format version ", version,
                       ", and this release reads version ", profrec::kVersion,
                       ". Update Truestack, or copy the file again if it is damaged."));
  }

  size_t stop(Damage damage, Position position, const Window& window) {
    builder_.damage.add(damage, position);
    stopped_ = true;
    return window.bytes.size();
  }

  bool read_records(std::string_view records) {
    try {
      for (RecordFields fields(records); !fields.done();) read_record(fields);
    } catch (const BadRecord&) {
      return false;
    }
    return true;
  }

  // A long recording of a server can have any number of threads, and must still open.
  ThreadId thread_for(ThreadInfo info) {
    if (builder_.profile.threads.size() + 1 < limits::kThreads) return builder_.add_thread(std::move(info));
    builder_.damage.add(Damage::kTooManyThreads);
    if (!further_threads_) {
      further_threads_ = builder_.add_thread({.name = "[further threads]",
                                              .timing = info.timing,
                                              .clock = info.clock,
                                              .states_measured = info.states_measured});
    }
    return further_threads_;
  }

  FunctionId function(RecordFields& fields) { return functions_[fields.below(functions_.size())]; }

  void read_record(RecordFields& fields) {
    const uint8_t tag = fields.byte();
    if (tag & profrec::kSample) return read_sample(tag, fields);
    switch (tag) {
      case profrec::kStack:
      case profrec::kChildStack: {
        const size_t distance = tag == profrec::kStack ? fields.below(stacks_.size() + 1) : 1;
        if (distance > stacks_.size()) throw BadRecord();
        const StackId parent = distance == 0 ? StackId() : stacks_[stacks_.size() - distance];
        return stacks_.push_back(builder_.add_stack(parent, frames_[fields.below(frames_.size())]));
      }
      case profrec::kFrame: {
        const FunctionId owner = function(fields);
        return frames_.push_back(
            builder_.add_frame(owner, static_cast<int32_t>(fields.below(uint64_t{1} << 31))));
      }
      case profrec::kFunction: {
        const std::string_view name = fields.text();
        const std::string_view file = fields.text();
        const auto first_line = static_cast<int32_t>(fields.signed_number());
        return functions_.push_back(builder_.add_function(name, file, first_line, fields.flag()));
      }
      case profrec::kMetric: {
        const Metric metric = kMetrics[fields.below(kMetrics.size())];
        const auto unit = static_cast<Unit>(fields.below(3));
        const bool per_line_only = fields.flag();
        return builder_.add_metric(metric, {unit, builder_.clean_name(fields.text()), per_line_only});
      }
      case profrec::kThread: {
        const ThreadInfo info{std::string(fields.text()),
                              std::string(fields.text()),
                              fields.signed_number(),
                              fields.signed_number(),
                              static_cast<Timing>(fields.below(3)),
                              kMetrics[fields.below(kMetrics.size())],
                              fields.flag()};
        return threads_.push_back({thread_for(info), info.clock});
      }
      case profrec::kThreadName: {
        const ThreadId id = threads_[fields.below(threads_.size())].id;
        const std::string_view name = fields.text();
        const std::string_view process = fields.text();
        if (id == further_threads_) return;
        builder_.thread(id).name = builder_.clean_name(name);
        builder_.thread(id).process = builder_.clean_name(process);
        return;
      }
      case profrec::kSource: {
        const std::string_view file = fields.text();
        return builder_.add_source(file, fields.text());
      }
      case profrec::kNote: return builder_.add_note(fields.text());
      case profrec::kWarning: return builder_.add_warning(fields.text());
      case profrec::kPstatsCounts:
        counted_bytes_ += sizeof(std::string) + counted_.emplace_back(fields.text()).size();
        return;
      case profrec::kGraphEntry:
      case profrec::kGraphEdge: {
        CallGraphBuilder& graph = fields.flag() ? builder_.counts : builder_.graph;
        if (tag == profrec::kGraphEntry)
          return graph.add(CallGraph::Entry{function(fields), fields.tally(0)});
        return graph.add(CallGraph::Edge{function(fields), function(fields), fields.tally(kUnknownTime),
                                         fields.signed_number()});
      }
      case profrec::kEnd: ended_ = true; return;
      default: throw BadRecord();
    }
  }

  void read_sample(uint8_t tag, RecordFields& fields) {
    if (tag & profrec::kSampleHasThread) current_thread_ = fields.below(threads_.size());
    if (current_thread_ >= threads_.size()) throw BadRecord();
    ThreadState& thread = threads_[current_thread_];
    const double start = (tag & profrec::kSampleHasStart) ? fields.amount(-HUGE_VAL) : thread.end;
    const size_t stack = fields.below(stacks_.size() + 1);
    Weights weights;
    for (const Metric metric : kMetrics) {
      if (tag & 1 << static_cast<int>(metric)) weights[metric] = fields.amount();
    }
    if (tag & profrec::kSampleCpuIsWall) weights[Metric::kCpu] = weights[Metric::kWall];
    for (const Metric metric : kMetrics) {
      if (weights[metric] != 0 && !builder_.profile.metrics[metric]) throw BadRecord();
    }
    if (std::isinf(start)) throw BadRecord();
    builder_.add_sample(thread.id, stack == 0 ? StackId() : stacks_[stack - 1], weights, start);
    thread.end = start + weights[thread.clock];
  }

  ProfileBuilder& builder_;
  bool has_header_ = false;
  bool ended_ = false;
  bool stopped_ = false;
  // What the file's numbers stand for. Equal definitions share one id.
  std::vector<FunctionId> functions_;
  std::vector<FrameId> frames_;
  Column<StackId> stacks_;
  std::vector<ThreadState> threads_;
  ThreadId further_threads_;
  size_t current_thread_ = 0;
  std::vector<std::string> counted_;
  size_t counted_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Reader> make_profrec_reader(ProfileBuilder& builder) {
  return std::make_unique<ProfrecReader>(builder);
}

}  // namespace truestack
