#pragma once

#include <cstddef>
#include <cstdint>

// Every limit on input. docs/limits.md lists them for users.
namespace truestack::limits {

constexpr size_t kNameBytes = 64 << 10;
constexpr size_t kStackDepth = 1'000'000;
constexpr size_t kStacks = 20'000'000;
constexpr size_t kThreads = 200'000;
constexpr size_t kJsonDepth = 200;
constexpr size_t kGraphEdges = 5'000'000;
// The longest thing that a reader needs in one piece: a line, a JSON element, a block.
constexpr size_t kRecordBytes = 128 << 20;
// What a loaded profile may take. It leaves room for trees in WebAssembly's 4 GB.
constexpr uint64_t kProfileBytes = uint64_t{1536} << 20;
constexpr uint64_t kUnpackedBytes = uint64_t{64} << 30;
// Past kSuspectBytes, data that was packed more tightly than this is taken for a gzip bomb.
constexpr uint64_t kPackingRatio = 400;
constexpr uint64_t kSuspectBytes = 128 << 20;
// Larger weights are damage, and their sums could overflow.
constexpr double kWeight = 1e24;
constexpr size_t kListedNodes = 2'000'000;
constexpr size_t kRegexStates = 2'000;

}  // namespace truestack::limits
