#include <cstdlib>

#include "os/proc.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace truestack;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  parse_task_status(text);
  parse_schedule(text);
  parse_system_call(text);
  parse_ids(text);
  parse_status_line(text, "NSpid");
  describe_command(std::string(text));
  for (const MappedImage& image : parse_mapped_images(text)) {
    if (!image.path.starts_with('/')) std::abort();
  }
  return 0;
}
