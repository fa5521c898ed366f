#include "formats/file_loader.h"

#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "formats/sniff.h"

namespace truestack {

FileLoader::FileLoader(std::string_view name, bool keep_order)
    : name_(to_valid_utf8(name)), builder_(keep_order) {}

void FileLoader::check_packing(uint64_t stored_bytes) const {
  if (bytes_pushed_ > limits::kUnpackedBytes) {
    throw Error(concat("The file holds more than the limit of ", limits::kUnpackedBytes >> 30,
                       " GiB. Record for a shorter time or at a lower rate."));
  }
  if (bytes_pushed_ > limits::kSuspectBytes && bytes_pushed_ / limits::kPackingRatio > stored_bytes) {
    throw Error(concat(
        "The file unpacks to more than the limit of ", limits::kPackingRatio,
        " times its size, like a gzip bomb. If you trust it, unpack it with gunzip and open the result."));
  }
}

void FileLoader::choose_reader(bool last) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::string& head = feeder_.pending();
  const auto enough = [&] { return last || head.size() >= kSniffBytes + kByteOrderMark.size(); };
  if (!enough()) return;
  if (!std::exchange(encoding_known_, true)) {
    decoder_ = WideTextDecoder::for_file_starting(head);
    if (decoder_) decoder_->decode(std::exchange(head, {}), head);
    if (!enough()) return;
  }
  if (head.starts_with(kByteOrderMark)) feeder_.skip(kByteOrderMark.size());
  reader_ = reader_for(std::string_view(head).substr(0, kSniffBytes), builder_);
}

void FileLoader::push(std::string_view bytes, uint64_t stored_bytes) {
  // Small enough to be parsed while the copy is still in the processor's cache.
  constexpr size_t kSliceBytes = 128 << 10;
  while (!bytes.empty()) {
    const std::string_view slice = bytes.substr(0, kSliceBytes);
    bytes.remove_prefix(slice.size());
    bytes_pushed_ += slice.size();
    check_packing(stored_bytes);
    if (decoder_) {
      decoder_->decode(slice, feeder_.pending());
    } else {
      feeder_.pending() += slice;
    }
    if (!reader_) choose_reader(false);
    if (!reader_) continue;
    feeder_.offer(*reader_);
    if (bytes_pushed_ - bytes_at_last_check_ >= 8 * kSliceBytes) {
      bytes_at_last_check_ = bytes_pushed_;
      builder_.check_size(reader_->bytes_held() + feeder_.bytes_held());
    }
  }
}

Profile FileLoader::finish(std::string_view damage) {
  try {
    if (!reader_) choose_reader(true);
    builder_.profile.files = {{name_, std::string(feeder_.finish(*reader_))}};
  } catch (const Error& error) {
    if (damage.empty()) throw;
    throw Error(concat(damage, " What could be unpacked does not open: ", error.what()));
  }
  reader_.reset();
  if (!damage.empty()) builder_.add_warning(damage);
  // Samples that measure nothing are as good as none. Every view needs some metric, even so.
  const bool measures = builder_.profile.metrics[builder_.profile.default_metric()].has_value();
  if (!measures) builder_.add_metric(Metric::kWall, {Unit::kNanoseconds, "elapsed time"});
  if (!measures || (!builder_.profile.has_samples() && builder_.graph.empty()))
    builder_.add_warning("The profile is empty: nothing was recorded.");
  return builder_.finish();
}

}  // namespace truestack
