#include "layout/timeline.h"

#include <algorithm>
#include <cmath>

namespace truestack {

std::pair<double, double> timeline_extent(const Profile& profile) {
  double first = HUGE_VAL;
  double last = -HUGE_VAL;
  for (const Thread& thread : profile.threads) {
    for (size_t sample = 0; sample < thread.starts.size(); ++sample) {
      first = std::min(first, thread.starts[sample]);
      last = std::max(last, thread.starts[sample] + thread.weight(thread.clock, sample));
    }
  }
  return {first, last};
}

void TimelineTrack::add(const Profile& profile, const Thread& thread) {
  const auto count = static_cast<double>(buckets_.size());
  for (size_t sample = 0; sample < thread.starts.size(); ++sample) {
    const double start = (thread.starts[sample] - from_) / width_;
    const double from = std::max(start, 0.0);
    const double to = std::min(start + thread.weight(thread.clock, sample) / width_, count);
    const StackId stack = thread.stacks[sample];
    if (!(from < to) || !stack) continue;
    const auto leaf = [&] { return profile.symbols[profile.stacks[stack].frame].function; };
    double Bucket::*state =
        thread.states_measured || thread.clock == Metric::kGpu ? &Bucket::running : &Bucket::unknown;
    if (thread.states_measured && profile.symbols[leaf()].kind == FunctionKind::kWait)
      state = &Bucket::waiting;
    for (auto at = static_cast<size_t>(from); static_cast<double>(at) < to; ++at) {
      Bucket& bucket = buckets_[at];
      const double share =
          std::min(to, static_cast<double>(at + 1)) - std::max(from, static_cast<double>(at));
      bucket.*state += share;
      if (share <= bucket.longest) continue;
      bucket.longest = share;
      bucket.leaf = leaf();
    }
  }
}

const std::vector<TimelineTrack::Bucket>& TimelineTrack::finish() {
  double fullest = 1;
  for (const Bucket& bucket : buckets_)
    fullest = std::max(fullest, bucket.running + bucket.waiting + bucket.unknown);
  for (Bucket& bucket : buckets_) {
    bucket.running /= fullest;
    bucket.waiting /= fullest;
    bucket.unknown /= fullest;
  }
  return buckets_;
}

}  // namespace truestack
