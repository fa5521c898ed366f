#include "formats/frame_spelling.h"

#include "base/text.h"
#include "model/profile_builder.h"

namespace truestack {
namespace {

// Takes ":line" off the end.
std::optional<int32_t> take_line(std::string_view& text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::optional<int64_t> line = parse_integer(text.substr(colon + 1));
  if (!line) return std::nullopt;
  text = text.substr(0, colon);
  return to_line(*line);
}

}  // namespace

std::optional<SpelledFrame> split_name_then_file(std::string_view text) {
  if (!text.ends_with(')')) return std::nullopt;
  // The path may hold brackets of its own, as in "Program Files (x86)".
  size_t open = text.size();
  for (int depth = 0; open-- > 0;) {
    depth += (text[open] == ')') - (text[open] == '(');
    if (depth == 0) break;
  }
  if (open == std::string_view::npos || open < 2 || text[open - 1] != ' ') return std::nullopt;
  std::string_view file = text.substr(open + 1, text.size() - open - 2);
  const std::optional<int32_t> line = take_line(file);
  if (!line && !file.starts_with('<') && file.find_first_of("./\\") == std::string_view::npos)
    return std::nullopt;
  return SpelledFrame{text.substr(0, open - 1), file, line.value_or(0)};
}

std::optional<SpelledFrame> split_file_then_name(std::string_view text) {
  const std::optional<int32_t> line = take_line(text);
  const size_t colon = text.rfind(':');
  if (!line || colon == std::string_view::npos || colon + 1 == text.size()) return std::nullopt;
  const std::string_view file = text.substr(0, colon);
  if (file.ends_with(':')) return std::nullopt;  // a C++ name
  return SpelledFrame{text.substr(colon + 1), file, *line};
}

std::optional<SpelledFrame> split_pytorch_frame(std::string_view text) {
  const size_t close = text.rfind("): ");
  const size_t open = text.rfind('(', close);
  if (close == std::string_view::npos || open == std::string_view::npos) return std::nullopt;
  const std::optional<int64_t> line = parse_integer(text.substr(open + 1, close - open - 1));
  if (!line) return std::nullopt;
  return SpelledFrame{text.substr(close + 3), text.substr(0, open), to_line(*line)};
}

std::optional<SpelledThread> split_py_spy_thread(std::string_view text) {
  constexpr std::string_view kStart = "thread (";
  const size_t close = text.find(')');
  if (!text.starts_with(kStart) || close == std::string_view::npos) return std::nullopt;
  const std::string_view number = text.substr(kStart.size(), close - kStart.size());
  const std::string_view rest = text.substr(close + 1);
  const std::optional<int64_t> id = parse_integer(number);
  if ((!id && !number.starts_with("0x")) || (!rest.empty() && !rest.starts_with(':'))) return std::nullopt;
  return SpelledThread{id.value_or(kUnknownId), rest.size() > 2 ? rest.substr(2) : text};
}

}  // namespace truestack
