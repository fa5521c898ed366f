#include "os/snapshot.h"

#include <algorithm>

namespace truestack {
namespace {

// Use is rounded out to this, so that neighbouring fields are served by the quick path.
constexpr uint64_t kUseGrain = 256;
// Fetching a part in vain costs about a quarter of missing it.
constexpr uint8_t kWalksToKeepUnused = 3;

}  // namespace

const Snapshot::Page Snapshot::kNoPage;

Snapshot::Snapshot() : bytes_(new uint8_t[kMaxPages * kPageSize]) { pages_.reserve(kMaxPages); }

void Snapshot::forget_pages() {
  pages_.clear();
  slots_.fill(0);
  recent_ = &kNoPage;
}

void Snapshot::begin(Memory& memory) {
  memory_ = &memory;
  failures_ = 0;
  forget_pages();
}

void Snapshot::begin(Memory& memory, const ReadPlan& plan) {
  begin(memory);
  requests_.clear();
  for (const ReadPlan::Part& part : plan.parts) {
    Page& page = page_at(part.page);
    page.planned = part;
    requests_.push_back({part.page + part.begin, size_t{part.end} - part.begin, page.bytes + part.begin});
  }
  const size_t fetched = memory.read_many(requests_);
  for (size_t i = 0; i < fetched; ++i) {
    pages_[i].held_begin = plan.parts[i].begin;
    pages_[i].held_end = plan.parts[i].end;
  }
}

void Snapshot::update(ReadPlan& plan) const {
  plan.parts.clear();
  for (const Page& page : pages_) {
    ReadPlan::Part part = page.planned;
    if (page.used_end != 0) {
      plan.parts.push_back({page.address, page.used_begin, page.used_end, 0});
    } else if (page.held_end != 0 && part.end != 0 && ++part.walks_unused <= kWalksToKeepUnused) {
      plan.parts.push_back(part);
    }
  }
}

Snapshot::Page& Snapshot::page_at(Address address) {
  const size_t home = (address * 0x9E3779B97F4A7C15 >> 40) % slots_.size();
  size_t slot = home;
  for (; slots_[slot] != 0; slot = (slot + 1) % slots_.size()) {
    Page& page = pages_[slots_[slot] - 1];
    if (page.address == address) return page;
  }
  if (pages_.size() == kMaxPages) {
    forget_pages();
    slot = home;
  }
  pages_.push_back({.address = address, .bytes = bytes_.get() + pages_.size() * kPageSize});
  slots_[slot] = static_cast<uint16_t>(pages_.size());
  return pages_.back();
}

bool Snapshot::read_slowly(Address address, uint8_t* destination, size_t size) {
  while (size > 0) {
    const uint64_t begin = address % kPageSize;
    const uint64_t count = std::min<uint64_t>(size, kPageSize - begin);
    Page& page = page_at(address - begin);
    if (begin < page.held_begin || begin + count > page.held_end) {
      if (page.address == 0 || !memory_->read(page.address, page.bytes, kPageSize)) {
        ++failures_;
        return false;
      }
      page.held_begin = 0;
      page.held_end = kPageSize;
    }
    if (page.used_end == 0) {  // what was planned stays planned
      page.used_begin = page.planned.begin;
      page.used_end = page.planned.end;
    }
    const auto use_begin = static_cast<uint16_t>(begin / kUseGrain * kUseGrain);
    const auto use_end = static_cast<uint16_t>((begin + count + kUseGrain - 1) / kUseGrain * kUseGrain);
    page.used_begin = page.used_end != 0 ? std::min(page.used_begin, use_begin) : use_begin;
    page.used_end = std::max(page.used_end, use_end);
    recent_ = &page;

    std::memcpy(destination, page.bytes + begin, count);
    address += count;
    destination += count;
    size -= count;
  }
  return true;
}

}  // namespace truestack
