// The marshal parser, the pstats reader and the call graph solver.

#include "fuzz/exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace truestack;
  fuzz::exercise("\xfb" + std::string(fuzz::as_text(data, size)));
  return 0;
}
