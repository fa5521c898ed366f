#pragma once

#include <cstdint>
#include <string_view>

namespace truestack {

// The part of a file that has arrived and has not been used yet. kScanPadding zero bytes follow it.
struct Window {
  std::string_view bytes;
  uint64_t offset = 0;  // of its first byte in the file
  bool last = false;
};

// Reads one format into a ProfileBuilder, however the file is cut into chunks.
class Reader {
 public:
  virtual ~Reader() = default;
  // Returns how many bytes it used. The rest comes again at the start of the next window.
  virtual size_t read(const Window& window) = 0;
  // Called after the last window, with what was left of it. Returns the format's name.
  virtual std::string_view finish(const Window& rest) = 0;
  // Memory held outside the builder.
  virtual size_t bytes_held() const { return 0; }
};

// Thrown inside a reader when a record runs past the window. It is read again from its start.
struct NeedMoreBytes {};

}  // namespace truestack
