#include "formats/json/trace_tracks.h"

#include <algorithm>

#include "base/merge_sort.h"

namespace truestack {
namespace {

using Slice = TraceTrack::Slice;

void pair_edges(TraceTrack& track, DamageLog& damage) {
  if (track.edges.empty()) return;
  merge_sort(track.edges.begin(), track.edges.end(),
             [](const auto& a, const auto& b) { return a.at < b.at; });
  std::vector<size_t> open;
  for (const auto& [at, frame] : track.edges) {
    if (frame) {
      open.push_back(track.slices.size());
      track.slices.push_back({at, track.edges.back().at, frame});
    } else if (open.empty()) {
      damage.add(Damage::kCloseWithoutOpen);
    } else {
      track.slices[open.back()].end = at;
      open.pop_back();
    }
  }
  if (!open.empty()) damage.add(Damage::kNeverClosed, {}, open.size());
  track.edges = {};
}

// Outer before inner. Equal spans keep the file's order, which B and E events make the nesting order.
void sort_slices(std::vector<Slice>& slices) {
  merge_sort(slices.begin(), slices.end(), [](const Slice& a, const Slice& b) {
    return a.start != b.start ? a.start < b.start : a.end > b.end;
  });
}

class TraceNester {
 public:
  TraceNester(ProfileBuilder& builder, int64_t origin, size_t launch_count, bool counts_calls)
      : builder_(builder), origin_(origin), launch_stacks_(launch_count), counts_calls_(counts_calls) {}

  void add_thread(TraceTrack& track) {
    if (track.slices.empty()) return;
    builder_.add_metric(Metric::kWall, {Unit::kNanoseconds, "elapsed time"});
    track.info.timing = Timing::kClock;
    thread_ = builder_.add_thread(track.info);
    sort_slices(track.slices);
    for (const Slice& slice : track.slices) {
      close_until(slice.start);
      advance(slice.start);
      open(slice);
    }
    close_until(INT64_MAX);
    track.slices = {};
  }

  void add_gpu_stream(TraceTrack& track) {
    if (track.gpu_work.empty()) return;
    builder_.add_metric(Metric::kGpu,
                        {Unit::kNanoseconds, "time of kernels, copies and memsets on the device"});
    track.info.timing = Timing::kClock;
    track.info.clock = Metric::kGpu;
    const ThreadId stream = builder_.add_thread(track.info);
    sort_slices(track.gpu_work);
    for (const auto& [start, end, frame, launch] : track.gpu_work) {
      StackId parent = launch == TraceTrack::kNoLaunch ? StackId() : launch_stacks_[launch];
      if (!parent) {
        builder_.damage.add(Damage::kLaunchUnknown);
        parent = builder_.add_stack({}, builder_.add_frame(builder_.add_function("[unknown launch]")));
      }
      builder_.add_sample(stream, count_call(parent, frame), Metric::kGpu, static_cast<double>(end - start),
                          since_origin(start));
    }
  }

 private:
  struct OpenSlice {
    StackId stack;
    int64_t end;
  };

  double since_origin(int64_t time) const { return static_cast<double>(time - origin_); }

  void advance(int64_t to) {
    if (!open_.empty() && to > now_) {
      builder_.add_sample(thread_, open_.back().stack, Metric::kWall, static_cast<double>(to - now_),
                          since_origin(now_));
    }
    now_ = to;
  }

  void close_until(int64_t time) {
    for (; !open_.empty() && open_.back().end <= time; open_.pop_back()) advance(open_.back().end);
  }

  void open(const Slice& slice) {
    // Starts and lengths are rounded separately, often to a microsecond.
    constexpr int64_t kRounding = 1000;
    const OpenSlice parent = open_.empty() ? OpenSlice{{}, slice.end} : open_.back();
    if (slice.end - parent.end > kRounding) builder_.damage.add(Damage::kOverlappingEvents);
    const StackId stack = count_call(parent.stack, slice.frame);
    if (slice.launch != TraceTrack::kNoLaunch) launch_stacks_[slice.launch] = stack;
    open_.push_back({stack, std::min(slice.end, parent.end)});
    if (open_.size() > limits::kStackDepth) refuse_deep_stack();
  }

  StackId count_call(StackId parent, FrameId frame) {
    if (counts_calls_) {
      const Profile& profile = builder_.profile;
      const FunctionId callee = profile.symbols[frame].function;
      const CallTally one_call{1, kUnknownCount, 0, 0};
      builder_.counts.add(CallGraph::Entry{callee, one_call});
      if (parent)
        builder_.counts.add(
            CallGraph::Edge{profile.symbols[profile.stacks[parent].frame].function, callee, one_call});
    }
    return builder_.add_stack(parent, frame);
  }

  ProfileBuilder& builder_;
  int64_t origin_;
  std::vector<StackId> launch_stacks_;
  bool counts_calls_;
  ThreadId thread_;
  std::vector<OpenSlice> open_;
  int64_t now_ = 0;
};

}  // namespace

void add_trace_samples(std::vector<TraceTrack>& tracks, size_t launch_count, ProfileBuilder& builder) {
  // A tracer writes one X event for each call. B and E events may come from a sampler, which counts nothing.
  const bool counts_calls =
      std::all_of(tracks.begin(), tracks.end(), [](const auto& track) { return track.edges.empty(); });
  int64_t origin = INT64_MAX;
  for (TraceTrack& track : tracks) {
    pair_edges(track, builder.damage);
    for (const Slice& slice : track.slices) origin = std::min(origin, slice.start);
    for (const Slice& slice : track.gpu_work) origin = std::min(origin, slice.start);
  }
  TraceNester nester(builder, origin, launch_count, counts_calls);
  for (TraceTrack& track : tracks) nester.add_thread(track);
  for (TraceTrack& track : tracks) nester.add_gpu_stream(track);
  if (!builder.counts.empty())
    builder.add_note("Calls are the events in the trace. Any that the tracer left out are not counted.");
}

}  // namespace truestack
