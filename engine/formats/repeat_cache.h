#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/column.h"
#include "base/hash_index.h"
#include "base/ids.h"

namespace truestack {

// Most stacks of a long profile have been seen before. This finds those by their text, with no parsing.
// It is of a fixed size, and stands aside while stacks do not repeat.
class RepeatCache {
 public:
  static constexpr size_t kBatch = 16;

  // Appends the stack of each text, which must be followed by padding. `parse(text)` gives those that the
  // cache cannot. A lookup misses the processor's cache twice, and in a batch those misses overlap.
  template <typename Parse>
  void find_all(std::span<const std::string_view> batch, Column<StackId>& stacks, const Parse& parse) {
    if (resting_for_ > 0) {
      resting_for_ -= std::min(resting_for_, batch.size());
      for (const std::string_view text : batch) stacks.push_back(parse(text));
      return;
    }
    if (slots_.empty() || lookups_ >= kTrial) review();
    lookups_ += batch.size();
    std::array<uint32_t, kBatch> hashes{};
    for (size_t i = 0; i < batch.size(); ++i) hashes[i] = hash_text(batch[i]);
    for (size_t i = 0; i < batch.size(); ++i) fetch(slots_[hashes[i] % kSlots].hash);
    for (size_t i = 0; i < batch.size(); ++i) {
      const Slot& slot = slots_[hashes[i] % kSlots];
      if (slot.hash != hashes[i]) continue;
      for (size_t at = 0; at < slot.length; at += kCacheLine) fetch(texts_[slot.offset + at]);
    }
    for (size_t i = 0; i < batch.size(); ++i) stacks.push_back(find_or(batch[i], hashes[i], parse));
  }

 private:
  // WebAssembly has no prefetch, so there the value is read and dropped.
  template <typename T>
  static void fetch(const T& value) {
#ifdef __wasm__
    static_cast<void>(*static_cast<const volatile T*>(&value));
#else
    __builtin_prefetch(&value);
#endif
  }

  template <typename Parse>
  StackId find_or(std::string_view text, uint32_t hash, const Parse& parse) {
    Slot& slot = slots_[hash % kSlots];
    if (slot.hash == hash && slot.length == text.size() &&
        common_prefix(&texts_[slot.offset], text.data(), text.size()) == text.size()) {
      ++hits_;
      return slot.stack;
    }
    const StackId stack = parse(text);
    // Only a text that comes a second time is worth its room.
    if (slot.hash != hash || text.size() > kLongestText) {
      slot = {hash};
      return stack;
    }
    if (used_ + text.size() > kTextBytes) {
      slots_.assign(kSlots, {});
      used_ = 0;
    }
    if (texts_.size() < used_ + text.size() + kScanPadding) texts_.resize(used_ + 4 * kLongestText);
    slot = {hash, static_cast<uint32_t>(used_), static_cast<uint32_t>(text.size()), stack};
    used_ += text.copy(&texts_[used_], text.size());
    return stack;
  }

  static constexpr size_t kCacheLine = 64;
  static constexpr size_t kSlots = 1 << 15;
  static constexpr size_t kTextBytes = 8 << 20;
  static constexpr size_t kLongestText = 8 << 10;
  static constexpr size_t kTrial = 8192;

  struct Slot {
    uint32_t hash = 0;
    uint32_t offset = 0;
    uint32_t length = 0;
    StackId stack;
  };

  void review() {
    if (slots_.empty()) {
      slots_.resize(kSlots);
      texts_.reserve(kTextBytes + 4 * kLongestText);
    } else if (hits_ < kTrial / 5) {
      resting_for_ = 8 * kTrial;
    }
    lookups_ = hits_ = 0;
  }

  std::vector<Slot> slots_;
  std::string texts_;
  size_t used_ = 0;
  size_t lookups_ = 0;
  size_t hits_ = 0;
  size_t resting_for_ = kTrial / 8;  // a small file never pays for the table
};

}  // namespace truestack
