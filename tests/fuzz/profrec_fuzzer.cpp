// The records of a recording. The input is given a right checksum, or it would never reach them.

#include "base/crc32.h"
#include "formats/profrec_format.h"
#include "fuzz/exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace truestack;
  const std::string_view records = fuzz::as_text(data, size);
  std::string file(profrec::kMagic);
  for (const uint32_t word : {profrec::kVersion, static_cast<uint32_t>(size), crc32_of(records)}) {
    file.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  fuzz::exercise(file.append(records));
  return 0;
}
