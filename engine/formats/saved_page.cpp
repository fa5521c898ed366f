#include "formats/saved_page.h"

#include <array>

#include "base/buffered_sink.h"
#include "base/error.h"
#include "formats/profrec_encoder.h"
#include "formats/profrec_format.h"
#include "formats/profrec_reader.h"
#include "formats/sniff.h"
#include "formats/window_feeder.h"

namespace truestack {
namespace {

// Pages saved by every release are found by this.
constexpr std::string_view kProfileTag = R"(<script type="application/octet-stream" id="profile">)";
constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

class SavedPageReader final : public Reader {
 public:
  explicit SavedPageReader(ProfileBuilder& builder) : recording_(make_profrec_reader(builder)) {}

  size_t read(const Window& window) override {
    std::string_view text = window.bytes;
    if (!found_) {
      const size_t tag = text.find(kProfileTag);
      if (tag == std::string_view::npos) return text.size() - std::min(text.size(), kProfileTag.size());
      found_ = true;
      text.remove_prefix(tag + kProfileTag.size());
    }
    if (!ended_) {
      const size_t end = text.find('<');
      ended_ = end != std::string_view::npos;
      decode(text.substr(0, end));
      feeder_.offer(*recording_);
    }
    return window.bytes.size();
  }

  std::string_view finish(const Window& /*rest*/) override {
    if (!found_)
      refuse_unknown_format(
          "a web page that Truestack did not save (if it came from a link, check the address)");
    feeder_.finish(*recording_);
    return "saved page";
  }

  size_t bytes_held() const override { return recording_->bytes_held() + feeder_.bytes_held(); }

 private:
  // Other characters are passed over: an editor may have wrapped the line, and the recording has checksums.
  void decode(std::string_view text) {
    static constexpr auto kValues = [] {
      std::array<int8_t, 256> values{};
      values.fill(-1);
      for (size_t i = 0; i < kBase64.size(); ++i)
        values[static_cast<uint8_t>(kBase64[i])] = static_cast<int8_t>(i);
      return values;
    }();
    for (const char character : text) {
      const int8_t value = kValues[static_cast<uint8_t>(character)];
      if (value < 0) continue;
      bits_ = bits_ << 6 | static_cast<uint8_t>(value);
      bit_count_ += 6;
      if (bit_count_ < 8) continue;
      bit_count_ -= 8;
      feeder_.pending() += static_cast<char>(bits_ >> bit_count_);
    }
  }

  std::unique_ptr<Reader> recording_;
  WindowFeeder feeder_;
  bool found_ = false;
  bool ended_ = false;
  uint32_t bits_ = 0;
  int bit_count_ = 0;
};

}  // namespace

bool looks_like_html(std::string_view text) {
  const std::string start = fold_case(text.substr(0, 14));
  return start == "<!doctype html" || start.starts_with("<html") || start.starts_with("<!-- saved");
}

std::unique_ptr<Reader> make_saved_page_reader(ProfileBuilder& builder) {
  return std::make_unique<SavedPageReader>(builder);
}

void write_saved_page(const Profile& profile, std::string_view title, Metric first_metric,
                      std::string_view viewer_script, const ByteSink& sink) {
  if (viewer_script.empty()) {
    throw Error(
        "This build has no viewer to put in a page. Build with scripts/build, or choose another output "
        "format.");
  }
  BufferedSink out(sink);
  out.write("<!doctype html>\n<html lang=\"en\" data-metric=\"", metric_name(first_metric),
            "\">\n<head>\n<meta charset=\"utf-8\">\n",
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
            "<link rel=\"icon\" href=\"data:,\">\n<title>", escape_markup(title),
            "</title>\n</head>\n<body>\n",
            "<noscript>This profile needs JavaScript. 'profcli top' reads this file too.</noscript>\n",
            kProfileTag);
  uint32_t bits = 0;
  int bit_count = 0;
  write_profrec(profile, [&](std::string_view bytes) {
    for (const char byte : bytes) {
      bits = bits << 8 | static_cast<uint8_t>(byte);
      for (bit_count += 8; bit_count >= 6; bit_count -= 6) out.write(kBase64[bits >> (bit_count - 6) & 63]);
    }
  });
  if (bit_count > 0) out.write(kBase64[bits << (6 - bit_count) & 63], bit_count == 2 ? "==" : "=");
  out.write("</script>\n<script id=\"viewer\">", viewer_script, "</script>\n</body>\n</html>\n");
  out.flush();
}

}  // namespace truestack
