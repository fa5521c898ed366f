#pragma once

#include <utility>
#include <vector>

#include "model/profile.h"

namespace truestack {

// The first start and the last end of any sample.
std::pair<double, double> timeline_extent(const Profile& profile);

// Equal slices of a span of time, each with the share of it that threads spent in each state.
class TimelineTrack {
 public:
  struct Bucket {
    double running = 0;
    double waiting = 0;
    double unknown = 0;
    double longest = 0;
    FunctionId leaf;  // of its longest sample
  };

  TimelineTrack(double from, double to, size_t buckets)
      : from_(from), width_((to - from) / static_cast<double>(buckets)), buckets_(buckets) {}
  void add(const Profile& profile, const Thread& thread);
  // Scales the shares so that the fullest bucket is at most full.
  const std::vector<Bucket>& finish();

 private:
  double from_;
  double width_;
  std::vector<Bucket> buckets_;
};

}  // namespace truestack
