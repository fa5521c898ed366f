// The input is an ELF image in the target's memory.
#include "../native_cli/os/made_up_memory.h"
#include "os/symbols.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace truestack;
  MadeUpMemory target;
  target.bytes.assign(data, data + size);
  static Snapshot memory;
  memory.begin(target);
  ExportedSymbols(memory, MadeUpMemory::kStart).find("_PyRuntime");
  return 0;
}
