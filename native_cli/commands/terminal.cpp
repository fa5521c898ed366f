#include "commands/terminal.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/error.h"
#include "base/text.h"

namespace truestack {
namespace {

bool wants_colour(std::FILE* stream) {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && !(no_colour && *no_colour) && terminal &&
         std::string_view(terminal) != "dumb";
}

void print_labelled(std::string_view label, Tone tone, std::string_view text) {
  std::fflush(stdout);
  std::fputs(concat(toned(label, tone, stderr), ' ', printable(text), '\n').c_str(), stderr);
}

[[noreturn]] void fail_to_print() {
  throw Error(concat("Cannot write to standard output: ", std::strerror(errno), '.'));
}

}  // namespace

std::string printable(std::string_view text) { return escape_controls(text); }

size_t display_width(std::string_view text) {
  size_t width = 0;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    const bool wide = (c >= 0x2e80 && c < 0xd7a4) || (c >= 0xff00 && c <= 0xff60) || c >= 0x1f300;
    width += wide ? 2 : (c >= 0x300 && c < 0x370 ? 0 : 1);
  }
  return width;
}

std::string toned(std::string_view text, Tone tone, std::FILE* stream) {
  static const bool kOnOutput = wants_colour(stdout);
  static const bool kOnErrors = wants_colour(stderr);
  constexpr std::array kCodes{"", "1", "2", "31", "34", "33"};
  if (tone == Tone::kPlain || text.empty() || !(stream == stdout ? kOnOutput : kOnErrors))
    return std::string(text);
  return concat("\x1b[", kCodes[static_cast<size_t>(tone)], 'm', text, "\x1b[0m");
}

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_print();
}

void flush_results() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_to_print();
}

void print_warning(std::string_view text) { print_labelled("warning:", Tone::kYellow, text); }
void print_note(std::string_view text) { print_labelled("note:", Tone::kDim, text); }
void print_error(std::string_view text) { print_labelled("error:", Tone::kRed, text); }

}  // namespace truestack
