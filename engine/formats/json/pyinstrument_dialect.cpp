#include <map>

#include "formats/json/json_dialect.h"

namespace truestack {
namespace {

// Takes the text up to the separator off the front.
std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

class PyinstrumentDialect final : public JsonDialect {
 public:
  explicit PyinstrumentDialect(ProfileBuilder& builder) : builder_(builder) {}

  Context visit(Context context, std::string_view key, JsonCursor& json) override {
    if (context == kRecords) {
      read_record(json);
      return kDone;
    }
    if (key != "frame_records" || json.peek() != '[') return kSkip;
    recognised_ = true;
    return kRecords;
  }

  bool recognised() const override { return recognised_; }
  size_t bytes_held() const override { return spellings_.bytes(); }

  std::string_view finish(bool /*cut_short*/) override {
    builder_.add_metric(Metric::kWall, {Unit::kNanoseconds, "elapsed time"});
    return "pyinstrument session";
  }

 private:
  enum : Context { kRecords = kTop + 1 };
  // A frame, or a thread, or neither for what stands for its parent's self time.
  struct Meaning {
    FrameId frame;
    ThreadId thread;
  };

  void read_record(JsonCursor& json) {
    const Position position = json.position();
    StackId stack;
    ThreadId thread;
    json.expect('[');
    json.array([&] {
      const Meaning meaning = read_frame(json);
      if (meaning.thread) thread = meaning.thread;
      if (meaning.frame) stack = builder_.add_stack(stack, meaning.frame);
    });
    json.expect(',');
    const double nanoseconds = json.number().to_double(9);
    json.expect(']');
    if (!is_possible_weight(nanoseconds)) return builder_.damage.add(Damage::kBadWeight, position);
    builder_.add_sample(thread ? thread : thread_named("thread", ""), stack, Metric::kWall, nanoseconds);
  }

  // Frames repeat, so each spelling is unescaped and split only once.
  Meaning read_frame(JsonCursor& json) {
    const char* const start = json.at();
    const StringId spelling = spellings_.intern(json.raw_string());
    if (spelling.index == meanings_.size()) {
      std::string scratch;
      json.move_to(start);
      meanings_.push_back(interpret(json.string(scratch)));
    }
    return meanings_[spelling.index];
  }

  Meaning interpret(std::string_view attributes) {
    std::string_view identity = take_field(attributes, '\1');
    const std::string_view name = take_field(identity, '\0');
    const std::string_view file = take_field(identity, '\0');
    if (file == "<thread>") return {.thread = thread_named(name, identity)};
    if (name == "[self]") return {};
    int32_t line = 0;
    while (!attributes.empty()) {
      const std::string_view attribute = take_field(attributes, '\1');
      if (attribute.starts_with('l')) line = to_line(parse_integer(attribute.substr(1)).value_or(0));
    }
    const int32_t first_line = to_line(parse_integer(identity).value_or(0));
    return {.frame = builder_.add_frame(builder_.add_function(name, file, first_line), line)};
  }

  ThreadId thread_named(std::string_view name, std::string_view identity) {
    ThreadId& id = threads_[concat(name, '\0', identity)];
    if (!id) id = builder_.add_thread({.name = std::string(name), .timing = Timing::kOrdered});
    return id;
  }

  ProfileBuilder& builder_;
  bool recognised_ = false;
  StringPool spellings_;
  std::vector<Meaning> meanings_;
  std::map<std::string, ThreadId> threads_;
};

}  // namespace

std::unique_ptr<JsonDialect> make_pyinstrument_dialect(ProfileBuilder& builder) {
  return std::make_unique<PyinstrumentDialect>(builder);
}

}  // namespace truestack
