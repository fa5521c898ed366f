#include "os/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace truestack {

File::~File() {
  if (descriptor_ < 0) return;
  const int cause = errno;
  close(descriptor_);
  errno = cause;
}

File File::open_to_read(const std::string& path) {
  // Without O_NONBLOCK, opening a FIFO would wait for a writer.
  return File(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
}

std::optional<std::string> File::read_all(size_t limit) const {
  if (descriptor_ < 0) return std::nullopt;
  std::string text;
  std::array<char, 8192> buffer;
  while (text.size() < limit) {
    const ssize_t count = read(descriptor_, buffer.data(), std::min(buffer.size(), limit - text.size()));
    if (count == 0) break;
    if (count > 0) {
      text.append(buffer.data(), count);
    } else if (errno != EINTR) {
      return std::nullopt;
    }
  }
  return text;
}

bool File::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace truestack
