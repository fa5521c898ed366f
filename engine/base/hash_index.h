#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/bytes.h"

namespace truestack {

inline uint32_t hash_word(uint64_t word) {
  word *= 0x9e3779b97f4a7c15U;
  return static_cast<uint32_t>((word ^ (word >> 32)) * 0xd6e8feb86659fd93U >> 32);
}

inline uint64_t pair_key(uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; }

inline uint32_t hash_text(std::string_view text) {
  uint64_t state = text.size();
  if (text.size() < 8) {
    for (const char byte : text) state = state << 8 | static_cast<uint8_t>(byte);
    return hash_word(state);
  }
  const char* last = text.data() + text.size() - 8;
  const auto mixed = [](uint64_t sum, const char* at) {
    return std::rotl((sum ^ load_bytes<uint64_t>(at)) * 0x9fb21c651e98df25U, 29);
  };
  // Two sums, so that each multiplication does not have to wait for the one before.
  uint64_t other = 0;
  for (const char* at = text.data(); at < last; at += std::min<std::ptrdiff_t>(16, last - at)) {
    state = mixed(state, at);
    other = mixed(other, std::min(at + 8, last));
  }
  return hash_word(mixed(state, last) + 3 * other);
}

// Finds rows of a table by content. It holds row numbers only: `matches(row)` compares with the table.
class HashIndex {
 public:
  static constexpr uint32_t kMissing = UINT32_MAX;

  template <typename Matches>
  uint32_t find(uint32_t hash, const Matches& matches) const {
    return slots_.empty() ? kMissing : slots_[probe(hash, matches)].row;
  }

  // The row that matches; or `new_row`, which the caller must then append.
  template <typename Matches>
  uint32_t find_or_add(uint32_t hash, size_t new_row, const Matches& matches) {
    if (used_ * 3 >= slots_.size() * 2) [[unlikely]] {
      grow();
    }
    Slot& slot = slots_[probe(hash, matches)];
    if (slot.row == kMissing) {
      slot = {hash, static_cast<uint32_t>(new_row)};
      ++used_;
    }
    return slot.row;
  }

  size_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t row = kMissing;
  };

  template <typename Matches>
  size_t probe(uint32_t hash, const Matches& matches) const {
    const size_t mask = slots_.size() - 1;
    size_t at = hash & mask;
    while (slots_[at].row != kMissing && !(slots_[at].hash == hash && matches(slots_[at].row))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  [[gnu::noinline]] void grow() {
    std::vector<Slot> old(slots_.empty() ? 16 : slots_.size() * 2);
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.row != kMissing) slots_[probe(slot.hash, [](uint32_t) { return false; })] = slot;
    }
  }

  std::vector<Slot> slots_;
  size_t used_ = 0;
};

// Numbers distinct 64-bit keys from 0, in the order in which they were first seen.
class KeyIndex {
 public:
  uint32_t find(uint64_t key) const {
    return index_.find(hash_word(key), [&](uint32_t row) { return keys_[row] == key; });
  }
  uint32_t intern(uint64_t key) {
    const uint32_t row =
        index_.find_or_add(hash_word(key), keys_.size(), [&](uint32_t other) { return keys_[other] == key; });
    if (row == keys_.size()) keys_.push_back(key);
    return row;
  }
  uint64_t operator[](size_t row) const { return keys_[row]; }
  size_t size() const { return keys_.size(); }
  size_t bytes() const { return index_.bytes() + keys_.capacity() * sizeof(uint64_t); }

 private:
  HashIndex index_;
  std::vector<uint64_t> keys_;
};

}  // namespace truestack
