#include <array>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "formats/json/json_dialect.h"
#include "formats/json/speedscope_events.h"
#include "formats/json/speedscope_frames.h"
#include "formats/prefix_cache.h"
#include "formats/repeat_cache.h"

namespace truestack {
namespace {

struct SpeedscopeUnit {
  std::string_view name;
  Unit unit;
  double scale;
};

SpeedscopeUnit speedscope_unit(std::string_view name) {
  constexpr std::array<SpeedscopeUnit, 7> kUnits{{
      {"", Unit::kSamples, 1},
      {"none", Unit::kSamples, 1},
      {"bytes", Unit::kBytes, 1},
      {"nanoseconds", Unit::kNanoseconds, 1},
      {"microseconds", Unit::kNanoseconds, 1e3},
      {"milliseconds", Unit::kNanoseconds, 1e6},
      {"seconds", Unit::kNanoseconds, 1e9},
  }};
  for (const SpeedscopeUnit& unit : kUnits) {
    if (unit.name == name) return unit;
  }
  throw Error(concat("A profile has the unknown unit '", escape_controls(shortened(name, 40)),
                     "'. Use none, bytes, nanoseconds, microseconds, milliseconds or seconds."));
}

// Gives back the whole number that a decimal fraction such as 0.007 stood for.
double scale_weight(double value, double scale) {
  const double scaled = value * scale;
  const double whole = std::nearbyint(scaled);
  return std::abs(scaled - whole) < 1e-4 && scale != 1 ? whole : scaled;
}

class SpeedscopeDialect final : public JsonDialect {
 public:
  explicit SpeedscopeDialect(ProfileBuilder& builder) : builder_(builder) {}

  Context visit(Context context, std::string_view key, JsonCursor& json) override {
    switch (context) {
      case kSamples: read_stacks(json); return kDone;
      case kWeights:
        weights_.push_back(json.peek() == 'n' ? (json.skip(), -1) : json.number().to_double());
        return kDone;
      case kEvents: read_event(json); return kDone;
      case kFrames: frames_.read_frame(json); return kDone;
      case kShared: return key == "frames" ? enter(json, '[', kFrames) : kSkip;
      case kProfiles: return enter(json, '{', kProfile);
      case kProfile: return visit_profile(key, json);
      default: break;
    }
    if (key == "shared") return enter(json, '{', kShared);
    if (key == "profiles") return enter(json, '[', kProfiles);
    if (key == "exporter") {
      exporter_ = json.string_or_empty();
    } else if (key == "$schema") {
      recognised_ |= contains(json.string_or_empty(), "speedscope");
    } else {
      return kSkip;
    }
    return kDone;
  }

  void leave(Context context) override {
    if (context == kProfile && recognised_) finish_profile();
  }
  void end_window() override { prefixes_.forget(); }
  bool recognised() const override { return recognised_; }
  size_t bytes_held() const override {
    return frames_.bytes_held() + stacks_.bytes() + weights_.bytes() + starts_.bytes();
  }

  std::string_view finish(bool cut_short) override {
    if (frames_.empty() && builder_.profile.stacks.size() > 0) {
      throw Error(
          cut_short
              ? "The file is cut short: it ends before its frame table, so no function has a name. "
                "Save or download it again."
              : "The file has no frame table (shared.frames), so no function has a name. Export it again.");
    }
    frames_.resolve(builder_, exporter_);
    return "speedscope";
  }

 private:
  enum : Context { kShared = kTop + 1, kFrames, kProfiles, kProfile, kSamples, kWeights, kEvents };
  struct Header {
    std::string name;
    std::string unit;
    double end_value = 0;
    bool evented = false;
    bool has_weights = false;
    bool in_order = true;
  };

  Context visit_profile(std::string_view key, JsonCursor& json) {
    if (key == "samples" || key == "weights" || key == "events") {
      if (json.peek() != '[') return kSkip;
      recognised_ = true;
      header_.has_weights |= key == "weights";
      header_.evented |= key == "events";
      return key == "samples" ? kSamples : key == "weights" ? kWeights : kEvents;
    }
    if (key == "name") {
      header_.name = json.string_or_empty();
    } else if (key == "unit") {
      header_.unit = json.string_or_empty();
    } else if (key == "endValue") {
      header_.end_value = json.double_or_zero();
    } else if (key == "order") {  // our own key, for sums that only look like samples
      header_.in_order = json.string_or_empty() != "none";
    } else {
      return kSkip;
    }
    return kDone;
  }

  static FrameId frame_number(const Decimal& number) {
    const int64_t value = number.to_integer().value_or(-1);
    return FrameId(value >= 0 && value < FrameId::kNone ? value : FrameId::kNone - 1);
  }

  // Until the frame table has been read, a FrameId here is the file's own frame number.
  // It reads one stack, and some of those that follow if they are whole and on the same line.
  void read_stacks(JsonCursor& json) {
    json.expect('[');
    std::array<std::string_view, RepeatCache::kBatch> texts;
    size_t count = 0;
    for (const char* begin = json.at(); count < texts.size();) {
      const char* const close = find_byte(begin, json.end(), ']');
      if (close == json.end()) break;
      texts[count++] = std::string_view(begin, close + 1 - begin);
      const char* const open = close + (close[2] == ' ' ? 3 : 2);
      if (close[1] != ',' || *open != '[') break;
      begin = open + 1;
    }
    if (count == 0) throw NeedMoreBytes();
    repeats_.find_all({texts.data(), count}, stacks_,
                      [&](std::string_view text) { return parse_stack(text, json); });
    json.move_to(&texts[count - 1].back() + 1);
  }

  // The text runs from the first number to the closing bracket.
  StackId parse_stack(std::string_view text, JsonCursor& json) {
    auto [done, stack] = prefixes_.resume(text);
    const char* const begin = text.data();
    const char* const close = &text.back();
    const char* at = begin + done;
    while (at <= close) {
      FrameId frame;
      if (*at == ' ') [[unlikely]] {
        ++at;
      }
      const int digits = parse_eight_digits(at, frame.index);
      if (digits > 0 && (at[digits] == ',' || at[digits] == ']')) [[likely]] {
        at += digits + 1;
      } else {
        json.move_to(at);
        if (!stack && json.take(']')) return stack;
        frame = frame_number(json.number());
        if (!json.take(']')) json.expect(',');
        at = json.at();
      }
      stack = builder_.add_stack(stack, frame);
      prefixes_.add_step(at - begin, stack);
    }
    return stack;
  }

  void read_event(JsonCursor& json) {
    const Position position = json.position();
    char type = 0;
    std::optional<Decimal> frame;
    std::optional<Decimal> at;
    json.object([&](std::string_view key) {
      if (key == "type" && json.peek() == '"') {
        const std::string_view text = json.raw_string();
        type = text.size() == 1 ? text[0] : '\0';
      } else if (key == "frame" || key == "at") {
        (key == "at" ? at : frame) = json.number_if_any();
      } else {
        json.skip();
      }
    });
    add_event(frame && at ? type : '\0', frame_number(frame.value_or(Decimal{})),
              at.value_or(Decimal{}).to_double(), position);
    while (read_compact_event(json)) {
    }
  }

  // A comma and the next event, if that is spelled as speedscope's own export spells it: matching that is
  // several times faster than parsing. The zeros after the window end a match, so it never needs more bytes.
  bool read_compact_event(JsonCursor& json) {
    constexpr std::string_view kType = R"(,{"type":")";
    constexpr std::string_view kFrame = R"(","frame":)";
    constexpr uint64_t kAt = 0x3a227461222c;  // ,"at":
    const char* at = json.at();
    const char type = at[kType.size()];
    if (!same_bytes(at, kType.data(), kType.size()) ||
        !same_bytes(at + kType.size() + 1, kFrame.data(), kFrame.size()))
      return false;
    at += kType.size() + 1 + kFrame.size();
    FrameId frame;
    const int digits = parse_eight_digits(at, frame.index);
    if (digits == 0 || load_bytes<uint64_t>(at + digits) << 16 != kAt << 16) return false;
    Decimal time;
    at = parse_decimal(at + digits + 6, time);
    if (at == nullptr || *at != '}') return false;
    add_event(type, frame, time.to_double(), at_byte(json.position().number + 1));
    json.move_to(at + 1);
    return true;
  }

  void add_event(char type, FrameId frame, double time, Position position) {
    if ((type != 'O' && type != 'C') || std::abs(time) > limits::kWeight) {
      builder_.damage.add(Damage::kBadEvent, position);
    } else if (type == 'O') {
      events_.open(frame, time, position);
    } else {
      events_.close(frame, time, position);
    }
  }

  void pair_samples_with_weights() {
    const size_t samples = stacks_.size();
    const size_t weights = weights_.size();
    if (!header_.has_weights && header_.unit.empty()) {
      while (weights_.size() < samples) weights_.push_back(1);
    } else if (weights > samples) {
      builder_.damage.add(Damage::kWeightsWithoutSamples, {}, weights - samples);
    } else if (samples > weights) {
      builder_.damage.add(Damage::kSamplesWithoutWeights, {}, samples - weights);
    }
    weights_.resize(std::min(samples, weights_.size()));
    stacks_.resize(weights_.size());
  }

  void finish_profile() {
    events_.finish(header_.end_value);
    pair_samples_with_weights();
    const Header header = std::exchange(header_, {});
    const auto [unit_name, unit, scale] = speedscope_unit(header.unit);
    const Metric metric = unit == Unit::kBytes ? Metric::kMemory : Metric::kWall;
    const size_t count = stacks_.size();
    if (count > 0) {
      builder_.add_metric(metric, {unit, unit == Unit::kBytes     ? "bytes, as the file gives them"
                                         : unit == Unit::kSamples ? "the file's own counts"
                                                                  : "time, as the file gives it"});
    }
    const bool clocked = header.evented && starts_.size() == count;
    const bool timed = header.in_order && unit != Unit::kBytes;
    Thread& thread = builder_.thread(builder_.add_thread({
        .name = header.name.empty() ? concat("profile ", builder_.profile.threads.size() + 1) : header.name,
        .timing = !timed    ? Timing::kNone
                  : clocked ? Timing::kClock
                            : Timing::kOrdered,
    }));
    double elapsed = 0;
    for (size_t sample = 0; sample < count; ++sample) {
      double& weight = weights_[sample] = scale_weight(weights_[sample], scale);
      if (!is_possible_weight(weight)) {
        builder_.damage.add(Damage::kBadWeight, {"sample", sample + 1});
        weight = 0;
      }
      if (thread.timing != Timing::kNone)
        thread.starts.push_back(clocked ? scale_weight(starts_[sample], scale) : elapsed);
      elapsed += weight;
    }
    thread.stacks = std::move(stacks_);
    thread.weights[metric] = std::move(weights_);
    starts_ = {};
  }

  ProfileBuilder& builder_;
  bool recognised_ = false;
  std::string exporter_;
  SpeedscopeFrames frames_;
  // The profile being read. Its unit may come last, so its weights are scaled at its end.
  Header header_;
  Column<StackId> stacks_;
  Column<double> weights_;
  Column<double> starts_;
  SpeedscopeEvents events_{builder_, stacks_, weights_, starts_};
  PrefixCache<StackId> prefixes_;
  RepeatCache repeats_;
};

}  // namespace

std::unique_ptr<JsonDialect> make_speedscope_dialect(ProfileBuilder& builder) {
  return std::make_unique<SpeedscopeDialect>(builder);
}

}  // namespace truestack
