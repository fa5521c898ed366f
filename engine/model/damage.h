#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace truestack {

// Everything that a reader repairs. damage.cpp has the sentence for each.
enum class Damage : uint8_t {
  kCutShort,
  kTrailingData,
  kInvalidText,
  kBadWeight,
  kWeightsWithoutSamples,
  kSamplesWithoutWeights,
  kUnknownFrame,
  kTimeBackwards,
  kCloseOutOfOrder,
  kCloseWithoutOpen,
  kNeverClosed,
  kOverlappingEvents,
  kBadEvent,
  kLaunchUnknown,
  kBadLine,
  kUnreadableStack,
  kNegativeTime,
  kCalleeOutweighsCaller,
  kEdgeWithoutCalls,
  kCallerMissing,
  kCallsOverwritten,
  kBadBlock,
  kUnfinishedRecording,
  kTooManyThreads,
  kCount,
};

// Where in a file something is: "byte 12", "line 3". No unit means nowhere in particular.
struct Position {
  const char* unit = nullptr;
  uint64_t number = 0;
};
inline Position at_byte(uint64_t offset) { return {"byte", offset}; }
inline Position at_line(uint64_t line) { return {"line", line}; }

class DamageLog {
 public:
  void add(Damage damage, Position position = {}, uint64_t times = 1) {
    Tally& tally = tallies_[static_cast<size_t>(damage)];
    if (tally.times == 0) tally.first = position;
    tally.times += times;
  }
  bool has(Damage damage) const { return tallies_[static_cast<size_t>(damage)].times > 0; }
  // One sentence for each kind that occurred, with its count and first position.
  std::vector<std::string> warnings() const;

 private:
  struct Tally {
    uint64_t times = 0;
    Position first;
  };
  std::array<Tally, static_cast<size_t>(Damage::kCount)> tallies_;
};

}  // namespace truestack
