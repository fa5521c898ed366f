#pragma once

#include "base/byte_sink.h"
#include "base/text.h"

namespace truestack {

// Gathers a writer's many small pieces into few large ones. `flush` must be called at the end.
class BufferedSink {
 public:
  explicit BufferedSink(const ByteSink& sink) : sink_(sink) {}

  template <typename... Pieces>
  void write(const Pieces&... pieces) {
    (append_piece(buffer_, pieces), ...);
    if (buffer_.size() >= (256 << 10)) flush();
  }
  void flush() {
    if (!buffer_.empty()) sink_(buffer_);
    buffer_.clear();
  }

 private:
  const ByteSink& sink_;
  std::string buffer_;
};

}  // namespace truestack
