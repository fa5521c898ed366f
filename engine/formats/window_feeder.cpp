#include "formats/window_feeder.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace truestack {

void WindowFeeder::skip(size_t count) {
  pending_.erase(0, count);
  offset_ += count;
}

void WindowFeeder::read(Reader& reader, bool last) {
  const size_t size = pending_.size();
  pending_.append(kScanPadding, '\0');
  const size_t used = reader.read({{pending_.data(), size}, offset_, last});
  pending_.resize(size);
  skip(used);
  left_last_time_ = pending_.size();
}

void WindowFeeder::offer(Reader& reader) {
  // Waiting for twice as much keeps the work on one long record in proportion to its length.
  if (pending_.size() < 2 * left_last_time_ && pending_.size() <= limits::kRecordBytes) return;
  read(reader, false);
  if (pending_.size() > limits::kRecordBytes) {
    throw Error(concat("The line or value at byte ", with_commas(offset_), " is longer than the limit of ",
                       limits::kRecordBytes >> 20, " MiB. The file is probably damaged: record it again."));
  }
}

std::string_view WindowFeeder::finish(Reader& reader) {
  read(reader, true);
  const size_t size = pending_.size();
  pending_.append(kScanPadding, '\0');
  return reader.finish({{pending_.data(), size}, offset_, true});
}

}  // namespace truestack
