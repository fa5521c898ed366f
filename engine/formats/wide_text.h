#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace truestack {

// Turns UTF-16 or UTF-32 into UTF-8, a chunk at a time.
class WideTextDecoder {
 public:
  // A decoder, if the file starts with a wide byte order mark or with wide ASCII.
  static std::optional<WideTextDecoder> for_file_starting(std::string_view head);
  void decode(std::string_view bytes, std::string& out);

 private:
  WideTextDecoder(int unit_bytes, bool big_endian) : unit_bytes_(unit_bytes), big_endian_(big_endian) {}
  void add_unit(char32_t unit, std::string& out);

  int unit_bytes_;
  bool big_endian_;
  int bytes_in_unit_ = 0;
  char32_t unit_ = 0;
  char32_t high_surrogate_ = 0;
};

}  // namespace truestack
