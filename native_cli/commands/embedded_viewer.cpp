#include "commands/embedded_viewer.h"

#ifdef TRUESTACK_VIEWER
asm(".pushsection .rodata\n"
    "truestack_viewer:\n"
    ".incbin \"" TRUESTACK_VIEWER
    "\"\n"
    ".byte 0\n"
    ".popsection\n");
extern "C" __attribute__((visibility("hidden"))) const char truestack_viewer[];
#else
constexpr const char* truestack_viewer = "";
#endif

namespace truestack {

std::string_view embedded_viewer() { return truestack_viewer; }

}  // namespace truestack
