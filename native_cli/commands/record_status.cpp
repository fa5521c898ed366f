#include "commands/record_status.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace truestack {
namespace {

bool terminal_can_redraw() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool owns_terminal() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground < 0 || foreground == getpgrp();
}

// As it is when a program draws on the whole screen, or edits a line itself.
bool terminal_is_raw() {
  termios modes{};
  return tcgetattr(STDERR_FILENO, &modes) == 0 && (modes.c_lflag & ICANON) == 0;
}

}  // namespace

StatusLine::StatusLine(bool shares_terminal)
    : enabled_(terminal_can_redraw()), shares_terminal_(shares_terminal) {}

StatusLine::~StatusLine() {
  if (rows_ == 0) return;
  // ESC 7 and ESC 8 save and restore the cursor; CSI r sets the rows that scroll.
  std::fputs(shares_terminal_ ? fmt::format("\0337\033[r\033[{};1H\033[2K\0338", rows_).c_str() : "\r\033[2K",
             stderr);
}

void StatusLine::show(const Progress& progress) {
  if (!enabled_ || !owns_terminal() || (shares_terminal_ && terminal_is_raw())) return;
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row < 3 || size.ws_col == 0) size = {24, 80};
  std::string text =
      fmt::format("Recording {:.1f} s | {:.0f} Hz | {} samples, {} dropped | {} thread{}",
                  static_cast<double>(progress.elapsed) / kSecond, progress.rate, progress.samples.recorded,
                  progress.samples.dropped, progress.threads, progress.threads == 1 ? "" : "s");
  if (progress.processes > 1) text += fmt::format(" in {} processes", progress.processes);
  if (!shares_terminal_) text += " | Ctrl-C stops";
  text.resize(std::min<size_t>(text.size(), size.ws_col - 1));

  if (shares_terminal_) {
    // Down a row and up again, to get the cursor off the bottom row without changing its column.
    const char* make_room = size.ws_row != rows_ ? "\033D\033[A" : "";
    text = fmt::format("{}\0337\033[1;{}r\033[{};1H\033[2K\033[2m{}\0338", make_room, size.ws_row - 1,
                       size.ws_row, text);
  } else {
    text = "\r\033[2K" + text;
  }
  rows_ = size.ws_row;
  std::fputs(text.c_str(), stderr);
}

}  // namespace truestack
