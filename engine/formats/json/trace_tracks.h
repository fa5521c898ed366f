#pragma once

#include <vector>

#include "model/profile_builder.h"

namespace truestack {

// The events of one thread or GPU stream of a trace. They come in any order, so they are kept to the end.
struct TraceTrack {
  static constexpr uint32_t kNoLaunch = UINT32_MAX;
  // Times are in nanoseconds. A launch is a number that a piece of GPU work shares with the call that started
  // it.
  struct Slice {
    int64_t start = 0;
    int64_t end = 0;
    FrameId frame;
    uint32_t launch = kNoLaunch;
  };
  // A B event, or with no frame an E event.
  struct Edge {
    int64_t at = 0;
    FrameId frame;
  };

  ThreadInfo info;
  std::vector<Slice> slices;
  std::vector<Edge> edges;
  std::vector<Slice> gpu_work;
};

// Nests each track's events into samples, and puts GPU work under the stack that launched it.
void add_trace_samples(std::vector<TraceTrack>& tracks, size_t launch_count, ProfileBuilder& builder);

}  // namespace truestack
