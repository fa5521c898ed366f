#include "formats/sniff.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "formats/folded_reader.h"
#include "formats/json/json_reader.h"
#include "formats/profrec_format.h"
#include "formats/profrec_reader.h"
#include "formats/pstats/pstats_reader.h"
#include "formats/saved_page.h"

namespace truestack {
namespace {

bool looks_like_pstats(std::string_view head) {
  if (head.starts_with('\xfb') || head == "{0") return true;
  // Without the reference bit a marshalled dict starts like JSON, but its first key is a tuple.
  return head.size() > 1 && head[0] == '{' && ((head[1] & 0x7f) == '(' || (head[1] & 0x7f) == ')');
}

// Folded text can start with a bracket too, as in "[unknown];main 1".
bool looks_like_json(std::string_view text) {
  if (text.empty() || (text[0] != '{' && text[0] != '[')) return false;
  const std::string_view inside = trimmed(text.substr(1));
  if (inside.empty()) return true;
  return text[0] == '{' ? contains("\"}", inside.substr(0, 1)) : contains("{[]\"", inside.substr(0, 1));
}

void refuse_known_impostors(std::string_view head) {
  struct Impostor {
    std::string_view magic;
    std::string_view message;
  };
  constexpr std::array<Impostor, 9> kImpostors{{
      {"\x1f\x8b", "This is gzip data inside gzip data. Unpack it once with gunzip, and open the result."},
      {"PK\x03\x04", "This is a zip archive. Unpack it, and open the profile inside."},
      {"\x28\xb5\x2f\xfd", "This is packed with zstd, and only gzip is read. Unpack it with unzstd first."},
      {"\xfd\x37zXZ", "This is packed with xz, and only gzip is read. Unpack it with unxz first."},
      {"BZh91AY", "This is packed with bzip2, and only gzip is read. Unpack it with bunzip2 first."},
      {"MOJ\x03", "This is Austin's binary MOJO format. Turn it into text with mojo2austin, and open that."},
      {"version https://git-lfs",
       "This is a Git LFS pointer, not the file itself. Fetch it with 'git lfs pull'."},
      {"<svg", "This is a picture, not a profile. Open the file that it was made from."},
      {"<?xml", "This is XML or an SVG picture, not a profile. Open the file that it was made from."},
  }};
  for (const auto& [magic, message] : kImpostors) {
    if (head.starts_with(magic)) throw Error(std::string(message));
  }
  if ((contains(head, " function calls ") && contains(head, " seconds")) ||
      contains(head, "ncalls  tottime")) {
    throw Error(
        "This is the text report that pstats prints, which does not say who called whom. Save the profile "
        "itself "
        "with 'python -m cProfile -o out.prof script.py', and open out.prof.");
  }
}

}  // namespace

void refuse_unknown_format(std::string_view what) {
  throw Error(
      concat("This is ", what,
             ", not a profile in a supported format. Supported: pstats (cProfile), .profrec, speedscope, "
             "folded stacks, Scalene, pyinstrument and trace events. To make one, run "
             "'profcli record -- python script.py'."));
}

std::unique_ptr<Reader> reader_for(std::string_view head, ProfileBuilder& builder) {
  if (head.starts_with(profrec::kMagic)) return make_profrec_reader(builder);
  if (looks_like_pstats(head)) return make_pstats_reader(builder);
  const std::string_view text = trimmed(head);
  if (text.empty() && head.size() < kSniffBytes) {
    throw Error(
        "The file is empty. The profiler may have been stopped before it wrote anything: run it again.");
  }
  if (looks_like_json(text)) return make_json_reader(builder);
  if (looks_like_html(text)) return make_saved_page_reader(builder);
  refuse_known_impostors(head);
  const auto controls = std::count_if(head.begin(), head.end(), [](char byte) {
    return static_cast<uint8_t>(byte) < ' ' && !is_blank(byte);
  });
  if (static_cast<size_t>(controls) > head.size() / 10 + 4) refuse_unknown_format("unknown binary data");
  return make_folded_reader(
      builder, contains(head, "\r") && !contains(head, "\n") && contains(text, "\r") ? '\r' : '\n');
}

}  // namespace truestack
