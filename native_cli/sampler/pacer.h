#pragma once

#include <random>

#include "os/clock.h"

namespace truestack {

// Says when each tick is due. Intervals are random around the period, so that they cannot fall into step
// with the target, and add up to the rate asked for.
class Pacer {
 public:
  // With `shares_core`, the target stands still while we work, and is left at least half of the time.
  Pacer(Nanoseconds period, bool shares_core, Nanoseconds start);

  // After a tick that lasted from `began` to `ended`.
  Nanoseconds next_tick(Nanoseconds began, Nanoseconds ended);

 private:
  Nanoseconds period_;
  bool shares_core_;
  Nanoseconds due_;
  std::minstd_rand random_;
};

}  // namespace truestack
