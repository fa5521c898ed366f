#include "commands/input_file.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/text.h"
#include "commands/terminal.h"
#include "model/weight_text.h"
#include "os/file.h"
#include "os/huge_pages.h"

namespace truestack {
namespace {

constexpr size_t kReadBytes = 128 << 10;

class ReadProgress {
 public:
  ReadProgress(const std::string& name, uint64_t size)
      : name_(printable(shortened(name, 50))), size_(static_cast<double>(size)) {}
  ReadProgress(const ReadProgress&) = delete;
  ~ReadProgress() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
  }

  void show(uint64_t done) {
    if (!on_terminal_ || Clock::now() < next_) return;
    next_ = Clock::now() + std::chrono::milliseconds(100);
    shown_ = true;
    const auto bytes = static_cast<double>(done);
    std::fputs(concat("\r\x1b[KReading ", name_, ": ",
                      size_ > 0 ? percent_text(bytes, size_) : weight_text(bytes, Unit::kBytes))
                   .c_str(),
               stderr);
  }

 private:
  using Clock = std::chrono::steady_clock;
  std::string name_;
  double size_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool shown_ = false;
  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(400);
};

// Unpacks one gzip stream, or several in a row.
class Gunzip {
 public:
  Gunzip() {
    if (inflateInit2(&stream_, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Gunzip(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&stream_); }

  // False once the data is damaged.
  bool push(std::string_view packed, Document& document) {
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream_.avail_in = static_cast<uInt>(packed.size());
    taken_ += packed.size();
    do {
      for (; between_streams_ && stream_.avail_in > 0 && *stream_.next_in == 0; --stream_.avail_in)
        ++stream_.next_in;  // tape padding
      if (between_streams_ && stream_.avail_in == 0) break;
      stream_.next_out = reinterpret_cast<Bytef*>(unpacked_.data());
      stream_.avail_out = static_cast<uInt>(unpacked_.size());
      const int status = inflate(&stream_, Z_NO_FLUSH);
      const uint64_t used = taken_ - stream_.avail_in;
      document.push({unpacked_.data(), unpacked_.size() - stream_.avail_out}, used);
      between_streams_ = status == Z_STREAM_END;
      if (between_streams_) inflateReset(&stream_);
      if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
        damage_ = concat("The gzip data is damaged at byte ", with_commas(used), " (",
                         stream_.msg ? stream_.msg : "no cause given",
                         "), so what was unpacked may be wrong. Copy the file again.");
        return false;
      }
    } while (stream_.avail_in > 0 || stream_.avail_out == 0);
    return true;
  }

  std::string damage() const {
    if (!damage_.empty() || between_streams_) return damage_;
    return concat("The gzip data is cut short: it ends at byte ", with_commas(taken_),
                  ". Copy the file again.");
  }

 private:
  z_stream stream_{};
  std::string unpacked_ = std::string(kReadBytes, '\0');
  uint64_t taken_ = 0;
  bool between_streams_ = false;
  std::string damage_;
};

[[noreturn]] void fail_to_read(const std::string& path) {
  const char* fix = errno == ENOENT   ? " Check the path."
                    : errno == EISDIR ? " Name the profiles inside it."
                    : errno == EACCES ? " Check its permissions."
                                      : "";
  throw Error(concat("Cannot read '", path, "': ", std::strerror(errno), '.', fix));
}

// Fills the buffer unless the file ends, so that a pipe's first bytes are enough to recognise gzip.
std::string_view read_chunk(const File& file, std::string& buffer, const std::string& path) {
  size_t filled = 0;
  while (filled < buffer.size()) {
    const ssize_t count = read(file.descriptor(), &buffer[filled], buffer.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail_to_read(path);
    if (count > 0) filled += count;
  }
  return {buffer.data(), filled};
}

}  // namespace

void push_file(Document& document, const std::string& path) {
  const File file = path == "-" ? File(dup(STDIN_FILENO)) : File::open_to_read(path);
  struct stat status {};
  if (!file || fstat(file.descriptor(), &status) != 0) fail_to_read(path);
  const std::string name = path == "-" ? "standard input" : path;
  document.call({{"op", "openFile"}, {"name", name}});

  constexpr off_t kLargeFile = 32 << 20;
  if (status.st_size >= kLargeFile) prefer_huge_pages();
  ReadProgress progress(name, status.st_size);
  std::optional<Gunzip> gunzip;
  std::string buffer(kReadBytes, '\0');
  uint64_t done = 0;
  for (std::string_view chunk; !(chunk = read_chunk(file, buffer, path)).empty();) {
    if (done == 0 && chunk.starts_with("\x1f\x8b")) gunzip.emplace();
    if (gunzip && !gunzip->push(chunk, document)) break;
    if (!gunzip) document.push(chunk);
    progress.show(done += chunk.size());
  }
  document.call({{"op", "closeFile"}, {"damage", gunzip ? gunzip->damage() : ""}});
}

}  // namespace truestack
