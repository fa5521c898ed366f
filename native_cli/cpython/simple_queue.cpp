#include "cpython/simple_queue.h"

#include <algorithm>
#include <vector>

namespace truestack {
namespace {

// Of any subclass too.
bool is_simple_queue(Snapshot& memory, const Layout& layout, Address object) {
  constexpr int kMostBases = 8;
  constexpr std::string_view kName{"_queue.SimpleQueue", sizeof "_queue.SimpleQueue"};
  Address type = layout.object_type.of(memory, object);
  for (int i = 0; i < kMostBases && type != 0; ++i, type = layout.type_base.of(memory, type)) {
    const auto name = memory.get<std::array<char, kName.size()>>(layout.type_name.of(memory, type));
    if (std::string_view(name.data(), name.size()) == kName) return true;
  }
  return false;
}

}  // namespace

bool is_simple_queue_futex(Snapshot& memory, const Layout& layout, Address frame, Address futex) {
  if (layout.has_parking_lot) {
    // Just before its semaphore, a parked thread notes the address that it waits on: here the queue's first
    // field.
    return is_simple_queue(memory, layout, memory.get<Address>(futex - 8) - layout.object_size);
  }

  // The queue's first field points to its semaphore. The queue is among the operands of the call being made,
  // or inside one: a bound method, or a wrapper of one such as iter(queue.get, None).
  constexpr int kCellAllowance = 8, kMostOperands = 64, kMostWrappers = 2;
  const Address code = layout.frame_code.of(memory, frame);
  const Address operands =
      frame + layout.frame_locals.at + 8 * int64_t{layout.code_local_count.of(memory, code)};
  const int count = std::clamp(layout.code_stack_size.of(memory, code), 0, kMostOperands) + kCellAllowance;
  std::vector<Address> candidates;
  candidates.reserve(count);
  for (int i = 0; i < count; ++i) candidates.push_back(memory.get<Address>(operands + 8 * i));
  for (int depth = 0; depth <= kMostWrappers; ++depth) {
    std::vector<Address> inner;
    for (const Address object : candidates) {
      if (object < kPageSize || object % 8 != 0) continue;
      const auto fields = memory.get<std::array<Address, 2>>(object + layout.object_size);
      if (fields[0] == futex) return is_simple_queue(memory, layout, object);
      inner.insert(inner.end(), fields.begin(), fields.end());
    }
    candidates = std::move(inner);
  }
  return false;
}

}  // namespace truestack
