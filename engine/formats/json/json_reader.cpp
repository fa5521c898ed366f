#include "formats/json/json_reader.h"

#include <array>

#include "base/error.h"
#include "formats/json/json_dialect.h"
#include "formats/sniff.h"

namespace truestack {
namespace {

class JsonReader final : public Reader, JsonHandler {
 public:
  explicit JsonReader(ProfileBuilder& builder)
      : builder_(builder),
        dialects_{make_speedscope_dialect(builder), make_trace_event_dialect(builder),
                  make_pyinstrument_dialect(builder), make_scalene_dialect(builder)} {}

  size_t read(const Window& window) override {
    const size_t used = scanner_.scan(window);
    if (!scanner_.complete()) return used;
    const size_t extra = window.bytes.find_first_not_of(std::string_view(" \t\r\n\0\x1a", 6), used);
    if (extra != std::string_view::npos && !builder_.damage.has(Damage::kTrailingData)) {
      builder_.damage.add(Damage::kTrailingData, at_byte(window.offset + extra));
    }
    return window.bytes.size();
  }

  std::string_view finish(const Window& rest) override {
    const uint64_t size = rest.offset + rest.bytes.size();
    // The trace event format allows a bare array to go without its closing bracket.
    const bool open_ended = bare_array_ && scanner_.depth() == 1 && trimmed(rest.bytes).size() <= 1;
    const bool cut_short = !scanner_.complete() && !open_ended;
    scanner_.leave_all();
    JsonDialect* dialect = chosen();
    if (!dialect && !cut_short) refuse_unknown_format("some other JSON");
    if (cut_short) builder_.damage.add(Damage::kCutShort, at_byte(size));
    const std::string_view format = dialect ? dialect->finish(cut_short) : "";
    if (cut_short && !builder_.profile.has_samples()) {
      throw Error(concat("The JSON is cut short: it ends at byte ", with_commas(size),
                         ", before anything that could be shown. Save or download it again."));
    }
    return format;
  }

  size_t bytes_held() const override {
    size_t bytes = 0;
    for (const auto& dialect : dialects_) bytes += dialect->bytes_held();
    return bytes;
  }

 private:
  JsonDialect* chosen() {
    for (const auto& dialect : dialects_) {
      if (dialect->recognised()) return dialect.get();
    }
    return nullptr;
  }

  Context visit(Context context, std::string_view key, JsonCursor& json) override {
    if (context > JsonDialect::kTop) return current_->visit(context, key, json);
    if (context == kDocument) {
      bare_array_ = json.peek() == '[';
      if (!bare_array_) return JsonDialect::kTop;
      key = "traceEvents";
    }
    const JsonDialect* only = chosen();
    for (const auto& dialect : dialects_) {
      if (only && only != dialect.get()) continue;
      current_ = dialect.get();
      const Context inner = current_->visit(JsonDialect::kTop, key, json);
      if (inner != kSkip) return inner;
    }
    return kSkip;
  }

  void leave(Context context) override {
    if (context > JsonDialect::kTop) current_->leave(context);
  }
  void end_window() override {
    if (current_) current_->end_window();
  }

  ProfileBuilder& builder_;
  std::array<std::unique_ptr<JsonDialect>, 4> dialects_;
  JsonDialect* current_ = nullptr;
  JsonScanner scanner_{*this};
  bool bare_array_ = false;
};

}  // namespace

std::unique_ptr<Reader> make_json_reader(ProfileBuilder& builder) {
  return std::make_unique<JsonReader>(builder);
}

}  // namespace truestack
