// Sniffing, UTF-16, folded text and saved pages: the bytes go in as they are.

#include "fuzz/exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace truestack;
  fuzz::exercise(fuzz::as_text(data, size));
  return 0;
}
