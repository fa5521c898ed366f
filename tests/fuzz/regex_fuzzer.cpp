// The regular expression compiler and matcher. The input is a pattern, a line feed and a text.

#include <cstdint>

#include "base/error.h"
#include "base/regex.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::string_view pattern = input.substr(0, input.find('\n'));
  try {
    truestack::Regex(pattern).found_in(input.substr(pattern.size()));
  } catch (const truestack::Error&) {
    return 0;  // a refused pattern is a right answer
  }
  return 0;
}
