#pragma once

#include <algorithm>
#include <memory>
#include <string_view>
#include <vector>

#include "base/hash_index.h"
#include "base/ids.h"

namespace truestack {

// Stores each distinct string once, numbered from 0, in blocks that never move.
class StringPool {
 public:
  StringId intern(std::string_view text) {
    const uint32_t row =
        index_.find_or_add(hash_text(text), size(), [&](uint32_t other) { return holds(other, text); });
    if (row == size()) strings_.push_back(store(text));
    return StringId(row);
  }

  StringId find(std::string_view text) const {
    return StringId(index_.find(hash_text(text), [&](uint32_t row) { return holds(row, text); }));
  }

  // No id gives the empty string.
  std::string_view operator[](StringId id) const { return id ? strings_[id.index] : std::string_view(""); }
  size_t size() const { return strings_.size(); }
  size_t bytes() const { return stored_ + strings_.capacity() * sizeof(std::string_view) + index_.bytes(); }

 private:
  bool holds(uint32_t row, std::string_view text) const {
    return strings_[row].size() == text.size() &&
           (text.empty() || same_bytes(strings_[row].data(), text.data(), text.size()));
  }

  std::string_view store(std::string_view text) {
    if (blocks_.empty() || text.size() > free_) {
      free_ = std::max(text.size(), std::clamp<size_t>(stored_, 1 << 10, 1 << 20));
      stored_ += free_;
      next_ = blocks_.emplace_back(std::make_unique<char[]>(free_)).get();
    }
    const std::string_view copy(next_, text.size());
    next_ = std::copy(text.begin(), text.end(), next_);
    free_ -= text.size();
    return copy;
  }

  std::vector<std::unique_ptr<char[]>> blocks_;
  std::vector<std::string_view> strings_;
  HashIndex index_;
  char* next_ = nullptr;
  size_t free_ = 0;
  size_t stored_ = 0;
};

}  // namespace truestack
