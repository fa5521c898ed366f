#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/hash_index.h"
#include "base/ids.h"

namespace truestack {

// Most stacks of a long profile have been seen before. This finds those by their text, with no parsing.
// It is of a fixed size, and stands aside while stacks do not repeat.
class RepeatCache {
 public:
  // The stack of this text, which must be followed by padding. `parse()` gives it if the cache cannot.
  template <typename Parse>
  StackId find_or(std::string_view text, const Parse& parse) {
    if (resting_for_ > 0) {
      --resting_for_;
      return parse();
    }
    if (slots_.empty() || ++lookups_ == kTrial) review();
    const uint32_t hash = hash_text(text);
    Slot& slot = slots_[hash % kSlots];
    if (slot.hash == hash && slot.length == text.size() &&
        common_prefix(&texts_[slot.offset], text.data(), text.size()) == text.size()) {
      ++hits_;
      return slot.stack;
    }
    const StackId stack = parse();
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

 private:
  static constexpr size_t kSlots = 1 << 15;
  static constexpr size_t kTextBytes = 8 << 20;
  static constexpr size_t kLongestText = 8 << 10;
  static constexpr uint32_t kTrial = 8192;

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
  uint32_t lookups_ = 0;
  uint32_t hits_ = 0;
  uint32_t resting_for_ = kTrial / 8;  // a small file never pays for the table
};

}  // namespace truestack
