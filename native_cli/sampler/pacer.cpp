#include "sampler/pacer.h"

#include <algorithm>

namespace truestack {

Pacer::Pacer(Nanoseconds period, bool shares_core, Nanoseconds start)
    : period_(period), shares_core_(shares_core), due_(start), random_(static_cast<uint32_t>(start)) {}

Nanoseconds Pacer::next_tick(Nanoseconds began, Nanoseconds ended) {
  // A short delay is made up for, gently. A long one is given up.
  constexpr Nanoseconds kMostToMakeUp = 20 * kMillisecond;
  const Nanoseconds interval =
      std::uniform_int_distribution<Nanoseconds>(period_ * 3 / 4, period_ * 5 / 4)(random_);
  due_ = std::max(due_, began - kMostToMakeUp) + interval;
  const Nanoseconds rest = shares_core_ ? std::min(ended - began, period_) : 0;
  return std::max({due_, began + interval * 2 / 3, ended + rest});
}

}  // namespace truestack
