#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace truestack {

// An append-only array that grows in blocks. A vector would need three times its size while it doubles,
// and WebAssembly never gives that memory back. The first block starts small, for the many tiny columns.
template <typename T>
class Column {
 public:
  Column() = default;
  Column(Column&& other) noexcept { *this = std::move(other); }
  Column& operator=(Column&& other) noexcept {
    blocks_ = std::exchange(other.blocks_, {});
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  size_t bytes() const { return capacity_ * sizeof(T); }
  T& operator[](size_t row) { return blocks_[row >> kBlockBits][row & (kBlockRows - 1)]; }
  const T& operator[](size_t row) const { return blocks_[row >> kBlockBits][row & (kBlockRows - 1)]; }
  T& back() { return (*this)[size_ - 1]; }

  void push_back(T value) {
    if (size_ == capacity_) [[unlikely]] {
      grow();
    }
    (*this)[size_++] = value;
  }

  void resize(size_t rows) {
    while (size_ < rows) push_back(T{});
    size_ = rows;
  }

 private:
  static constexpr size_t kBlockBits = 15;
  static constexpr size_t kBlockRows = size_t{1} << kBlockBits;

  [[gnu::noinline]] void grow() {
    const bool first_block = capacity_ < kBlockRows;
    const size_t rows = first_block ? std::max<size_t>(8, capacity_ * 2) : kBlockRows;
    std::unique_ptr<T[]> block(new T[rows]);
    if (first_block && size_ > 0) {
      std::copy_n(blocks_[0].get(), size_, block.get());
      blocks_.clear();
    }
    blocks_.push_back(std::move(block));
    capacity_ = first_block ? rows : capacity_ + rows;
  }

  std::vector<std::unique_ptr<T[]>> blocks_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace truestack
