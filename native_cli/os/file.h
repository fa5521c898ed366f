#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace truestack {

// Owns a file descriptor. A call that fails leaves its cause in errno.
class File {
 public:
  File() = default;
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  static File open_to_read(const std::string& path);

  explicit operator bool() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }

  // From the present position to the end, or to `limit` bytes.
  std::optional<std::string> read_all(size_t limit) const;
  bool write_all(std::string_view bytes) const;

 private:
  int descriptor_ = -1;
};

}  // namespace truestack
