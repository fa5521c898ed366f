#pragma once

#include <string>
#include <string_view>

#include "formats/reader.h"

namespace truestack {

// Keeps the bytes that a reader has not used yet, and shows them to it again with the next chunk.
class WindowFeeder {
 public:
  std::string& pending() { return pending_; }
  size_t bytes_held() const { return pending_.capacity(); }
  void skip(size_t count);
  // Offers the pending bytes, unless that is unlikely to get the reader any further.
  void offer(Reader& reader);
  // Returns the format's name.
  std::string_view finish(Reader& reader);

 private:
  void read(Reader& reader, bool last);

  std::string pending_;
  uint64_t offset_ = 0;
  size_t left_last_time_ = 0;
};

}  // namespace truestack
