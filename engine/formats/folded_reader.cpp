#include "formats/folded_reader.h"

#include <array>
#include <utility>

#include "base/decimal.h"
#include "base/text.h"
#include "formats/frame_spelling.h"
#include "formats/prefix_cache.h"
#include "formats/sniff.h"

namespace truestack {
namespace {

class FoldedReader final : public Reader {
 public:
  FoldedReader(ProfileBuilder& builder, char line_end) : builder_(builder), line_end_(line_end) {}

  size_t read(const Window& window) override {
    const char* at = window.bytes.data();
    const char* const end = at + window.bytes.size();
    while (at < end) {
      const char* line_end = find_byte(at, end, line_end_);
      if (line_end == end && !window.last) break;
      read_line(trimmed({at, static_cast<size_t>(line_end - at)}));
      at = std::min(line_end + 1, end);
    }
    prefixes_.forget();
    return at - window.bytes.data();
  }

  std::string_view finish(const Window& /*rest*/) override {
    if (good_lines_ == 0 ? !austin_ || bad_lines_ > 0 : bad_lines_ > 2 * good_lines_ + 2) refuse_text();
    const bool full = mode_ == Mode::kFull;
    if (!austin_) {
      builder_.add_metric(Metric::kWall, {Unit::kSamples, "the file's own counts"});
      return "folded stacks";
    }
    if (full || mode_ == Mode::kWall)
      builder_.add_metric(Metric::kWall, {Unit::kNanoseconds, "elapsed time"});
    if (full || mode_ == Mode::kCpu)
      builder_.add_metric(Metric::kCpu, {Unit::kNanoseconds, "time when not idle"});
    if (full || mode_ == Mode::kMemory) {
      builder_.add_metric(Metric::kMemory,
                          {Unit::kBytes, "growth in resident size; what was freed is not taken off"});
    }
    return "Austin";
  }

  size_t bytes_held() const override { return texts_.bytes() + tokens_.capacity() * sizeof(Token); }

 private:
  enum class Mode : uint8_t { kWall, kCpu, kMemory, kFull };
  // What the text between two semicolons is. Only before the first frame can it name a process or a thread.
  enum class Role : uint8_t { kFrame, kProcess, kThread };
  struct Token {
    Role role = Role::kFrame;
    FrameId frame;
    StringId last_successor;  // the token that followed it last time, and most likely does again
  };
  struct Place {
    StackId stack;
    StringId process;
    StringId thread;
    StringId last_token;
  };
  using Numbers = std::array<Decimal, 3>;

  [[noreturn]] void refuse_text() const {
    refuse_unknown_format(first_bad_line_ == 0
                              ? "text with no stacks in it"
                              : concat("text whose line ", first_bad_line_, " is not 'frame;frame weight'"));
  }

  void read_line(std::string_view line) {
    ++line_number_;
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);  // files joined with cat
    if (line.empty()) return;
    if (line.starts_with("# ") || line == "#") return read_comment(line.substr(1));
    size_t gap = line.size();
    while (gap > 0 && !is_blank(line[gap - 1])) --gap;
    Numbers numbers;
    const size_t count = parse_numbers(line.substr(gap), numbers);
    const std::string_view stack = trimmed(line.substr(0, gap));
    // A weight with no stack before it is an idle sample, but only in a file that has stacks.
    if (count == 0 || (stack.empty() && good_lines_ == 0)) return reject_line(line);
    const Place place = read_stack(stack);
    if (count == 3 && austin_ && good_lines_ == 0) mode_ = Mode::kFull;
    if (count != (mode_ == Mode::kFull ? 3 : 1)) return reject_line(line);
    ++good_lines_;
    add_sample(place, numbers);
  }

  void reject_line(std::string_view line) {
    if (line.starts_with('#') || line.starts_with("//")) return;
    builder_.damage.add(Damage::kBadLine, at_line(line_number_));
    if (bad_lines_++ == 0) first_bad_line_ = line_number_;
    if (bad_lines_ > 1000 && good_lines_ == 0) refuse_text();
  }

  void read_comment(std::string_view text) {
    text = trimmed(text);
    if (good_lines_ > 0) return;
    if (text.starts_with("austin:")) austin_ = true;
    if (text == "mode: cpu") mode_ = Mode::kCpu;
    if (text == "mode: memory") mode_ = Mode::kMemory;
    if (text == "mode: full") mode_ = Mode::kFull;
  }

  // One number, or Austin's three. Returns how many, and 0 for anything else.
  static size_t parse_numbers(std::string_view text, Numbers& numbers) {
    const char* at = text.data();
    for (size_t count = 0; count < numbers.size(); ++at) {
      at = parse_decimal(at, numbers[count++]);
      if (at == text.data() + text.size()) return count;
      if (at == nullptr || *at != ',') break;
    }
    return 0;
  }

  Place read_stack(std::string_view text) {
    auto [done, place] = prefixes_.resume(text);
    const char* const end = text.data() + text.size();
    for (const char* at = text.data() + done; at < end;) {
      const char* const start = at;
      const StringId token = next_token(at, end, place.last_token);
      if (at > start) enter(place, token);
      if (at++ < end) prefixes_.add_step(at - text.data(), place);
    }
    return place;
  }

  // Moves `at` to the token's end.
  StringId next_token(const char*& at, const char* end, StringId previous) {
    if (const StringId guess = previous ? tokens_[previous.index].last_successor : StringId()) {
      const std::string_view text = texts_[guess];
      if (text.size() < static_cast<size_t>(end - at) && at[text.size()] == ';' &&
          same_bytes(at, text.data(), text.size())) {
        at += text.size();
        return guess;
      }
    }
    const std::string_view rest(at, end - at);
    size_t length = find_byte(at, end, ';') - at;
    // py-spy quotes a process's command line, semicolons and all.
    if (length > 8 && same_bytes(at, "process ", 8) && contains(rest.substr(0, length), ":\"")) {
      const size_t quote = rest.substr(0, limits::kNameBytes).find("\";");
      if (quote != std::string_view::npos) length = quote + 1;
    }
    const StringId token = texts_.intern(rest.substr(0, length));
    if (token.index == tokens_.size()) tokens_.push_back({role_of(rest, length)});
    if (previous) tokens_[previous.index].last_successor = token;
    at += length;
    return token;
  }

  Role role_of(std::string_view rest, size_t length) {
    const std::string_view text = rest.substr(0, length);
    const auto numbered = [&](std::string_view start) {
      return text.size() > start.size() && text.starts_with(start) &&
             text.find_first_not_of("0123456789:", start.size()) == std::string_view::npos;
    };
    if (numbered("P") && rest.size() > length + 2 && rest[length + 1] == 'T' && is_digit(rest[length + 2])) {
      austin_ |= good_lines_ == 0;
      return Role::kProcess;
    }
    if (text.starts_with("process ") && contains(text, ":\"")) return Role::kProcess;
    const bool thread = (austin_ && numbered("T")) || numbered("tid:") || split_py_spy_thread(text);
    return thread ? Role::kThread : Role::kFrame;
  }

  void enter(Place& place, StringId id) {
    Token& token = tokens_[id.index];
    place.last_token = id;
    if (token.role != Role::kFrame && !place.stack) {
      (token.role == Role::kProcess ? place.process : place.thread) = id;
      return;
    }
    if (!token.frame) token.frame = frame_for(texts_[id]);
    place.stack = builder_.add_stack(place.stack, token.frame);
  }

  // The line is taken as the executing one: a function's first line cannot be known from these files.
  FrameId frame_for(std::string_view text) {
    if (text == ":INVALID:") {
      builder_.damage.add(Damage::kUnreadableStack, at_line(line_number_));
      text = "[unreadable frames]";
    }
    if (text == ":GC:") text = "<GC>";
    std::optional<SpelledFrame> spelled = split_name_then_file(text);
    if (!spelled) spelled = split_file_then_name(text);
    const auto [name, file, line] = spelled.value_or(SpelledFrame{text});
    return builder_.add_frame(builder_.add_function(name, file), line);
  }

  ThreadId thread_for(const Place& place) {
    const ThreadId id(threads_.intern(pair_key(place.process.index, place.thread.index)));
    if (id.index < builder_.profile.threads.size()) return id;
    const std::string_view text = texts_[place.thread];
    const std::string_view process = texts_[place.process];
    const SpelledThread thread = split_py_spy_thread(text).value_or(
        SpelledThread{parse_integer(text.substr(text.rfind(':') + 1)).value_or(kUnknownId), text});
    const size_t digits = std::min(process.find_first_of("0123456789"), process.size());
    const bool in_order = austin_ && (mode_ == Mode::kWall || mode_ == Mode::kFull);
    return builder_.add_thread({
        .name = std::string(place.thread ? thread.name : "all threads"),
        .process = std::string(process),
        .pid = parse_integer(process.substr(digits, process.find(':') - digits)).value_or(kUnknownId),
        .tid = thread.id,
        .timing = in_order ? Timing::kOrdered : Timing::kNone,
    });
  }

  void add_sample(const Place& place, const Numbers& numbers) {
    const double first = numbers[0].to_double(austin_ && mode_ != Mode::kMemory ? 3 : 0);
    Weights weights;
    switch (austin_ ? mode_ : Mode::kWall) {
      case Mode::kWall: weights[Metric::kWall] = first; break;
      case Mode::kCpu: weights[Metric::kCpu] = first; break;
      case Mode::kMemory: weights[Metric::kMemory] = std::max(first, 0.0); break;
      case Mode::kFull:
        weights[Metric::kWall] = first;
        weights[Metric::kCpu] = numbers[1].digits == 0 ? first : 0;
        weights[Metric::kMemory] = std::max(numbers[2].to_double(), 0.0);
    }
    if (!std::all_of(weights.values.begin(), weights.values.end(), is_possible_weight)) {
      return builder_.damage.add(Damage::kBadWeight, at_line(line_number_));
    }
    builder_.add_sample(thread_for(place), place.stack, weights);
  }

  ProfileBuilder& builder_;
  char line_end_;
  bool austin_ = false;
  Mode mode_ = Mode::kWall;
  StringPool texts_;
  std::vector<Token> tokens_;  // one for each text
  KeyIndex threads_;
  PrefixCache<Place> prefixes_;
  uint64_t line_number_ = 0;
  uint64_t good_lines_ = 0;
  uint64_t bad_lines_ = 0;
  uint64_t first_bad_line_ = 0;
};

}  // namespace

std::unique_ptr<Reader> make_folded_reader(ProfileBuilder& builder, char line_end) {
  return std::make_unique<FoldedReader>(builder, line_end);
}

}  // namespace truestack
