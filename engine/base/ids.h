#pragma once

#include <compare>
#include <cstdint>

namespace truestack {

// A row number in one table. The tag keeps rows of different tables apart. A default id names no row.
template <typename Tag>
struct Id {
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t index = kNone;

  constexpr Id() = default;
  constexpr explicit Id(uint64_t row) : index(static_cast<uint32_t>(row)) {}
  constexpr explicit operator bool() const { return index != kNone; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

using StringId = Id<struct StringTag>;
using FunctionId = Id<struct FunctionTag>;
using FrameId = Id<struct FrameTag>;
using StackId = Id<struct StackTag>;
using ThreadId = Id<struct ThreadTag>;

}  // namespace truestack
