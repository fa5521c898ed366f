// The JSON scanner, and the speedscope, trace event, pyinstrument and Scalene readers.

#include "fuzz/exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace truestack;
  fuzz::exercise("{\"" + std::string(fuzz::as_text(data, size)));
  return 0;
}
