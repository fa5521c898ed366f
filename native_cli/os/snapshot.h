#pragma once

#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "os/machine.h"
#include "os/memory.h"

namespace truestack {

// The parts of pages that recent walks of one stack have used.
struct ReadPlan {
  struct Part {
    Address page;
    uint16_t begin;
    uint16_t end;
    uint8_t walks_unused;
  };
  std::vector<Part> parts;
};

// A cache of the target's memory that lasts for one walk. A stack mostly lies where it lay a moment ago,
// so a plan fetches it in one system call, and the walker can follow pointers as if they were its own.
// What the plan did not foresee is fetched a page at a time.
class Snapshot {
 public:
  Snapshot();

  // Forgets everything read so far.
  void begin(Memory& memory);
  void begin(Memory& memory, const ReadPlan& plan);
  void update(ReadPlan& plan) const;

  [[gnu::always_inline]] bool read(Address address, void* destination, size_t size) {
    const uint64_t begin = address - recent_->address;
    if (begin < recent_->used_begin || begin >= recent_->used_end || size > recent_->used_end - begin) {
      return read_slowly(address, static_cast<uint8_t*>(destination), size);
    }
    std::memcpy(destination, recent_->bytes + begin, size);
    return true;
  }

  // Zero where the memory cannot be read, which also counts as a failure.
  template <typename T>
  T get(Address address) {
    T value{};
    return read(address, &value, sizeof value) ? value : T{};
  }

  // Reads that have failed since begin().
  size_t failures() const { return failures_; }

 private:
  static constexpr size_t kMaxPages = 512;

  struct Page {
    Address address = 0;
    uint8_t* bytes = nullptr;
    uint16_t held_begin = 0, held_end = 0;
    uint16_t used_begin = 0, used_end = 0;
    ReadPlan::Part planned{};
  };

  bool read_slowly(Address address, uint8_t* destination, size_t size);
  Page& page_at(Address address);
  void forget_pages();

  Memory* memory_ = nullptr;
  std::unique_ptr<uint8_t[]> bytes_;
  std::vector<Page> pages_;
  std::array<uint16_t, 2 * kMaxPages> slots_{};  // a hash table of positions in pages_, counted from 1
  std::vector<Memory::Request> requests_;
  static const Page kNoPage;
  const Page* recent_ = &kNoPage;
  size_t failures_ = 0;
};

}  // namespace truestack
