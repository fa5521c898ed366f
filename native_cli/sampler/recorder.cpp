#include "sampler/recorder.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace truestack {
namespace {

constexpr size_t kMostPairSlots = 1 << 17;
constexpr size_t kFunctionCacheBudget = 2 << 20;

// A sample whose CPU time equals its length is a third shorter in the file, so a near miss is rounded to
// that. The difference is carried on, and totals stay true.
Nanoseconds take_rounded_cpu(Track& track) {
  if (track.cpu == 0) return 0;
  const Nanoseconds wall = track.end - track.start;
  const Nanoseconds owed = std::exchange(track.cpu, 0) + track.cpu_rounding;
  const bool is_near = std::abs(owed - wall) <= std::min(wall / 4, 250 * kMicrosecond);
  const Nanoseconds cpu = is_near ? wall : std::max<Nanoseconds>(owed, 0);
  track.cpu_rounding = owed - cpu;
  return cpu;
}

}  // namespace

Recorder::PairCache::Slot& Recorder::PairCache::slot_for(uint32_t first, uint32_t second) {
  const size_t mask = slots_.size() - 1;
  for (size_t i = (uint64_t{first} << 29 ^ second) * 0x9E3779B97F4A7C15 >> 40;; ++i) {
    Slot& slot = slots_[i & mask];
    if (slot.value == UINT32_MAX || (slot.first == first && slot.second == second)) return slot;
  }
}

void Recorder::PairCache::make_room() {
  if (count_ < slots_.size() / 4 * 3) return;
  if (slots_.size() == kMostPairSlots) {
    slots_.assign(slots_.size(), {});
    count_ = 0;
    return;
  }
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.value != UINT32_MAX) slot_for(slot.first, slot.second) = slot;
  }
}

template <typename Define>
uint32_t Recorder::PairCache::find_or(uint32_t first, uint32_t second, Define define) {
  make_room();
  Slot& slot = slot_for(first, second);
  if (slot.value == UINT32_MAX) {
    slot = {first, second, define().index};
    ++count_;
  }
  return slot.value;
}

Recorder::Recorder(bool store_sources) : store_sources_(store_sources) {
  encoder_.define_metric(Metric::kWall, Unit::kNanoseconds, "time on the clock, running or waiting");
  encoder_.define_metric(Metric::kCpu, Unit::kNanoseconds, "time on a core");
  encoder_.define_metric(Metric::kMemory, Unit::kBytes,
                         "growth in resident size, charged to the running stack");
}

FunctionId Recorder::function_named(const std::string& name, const std::string& file, int32_t first_line) {
  if (function_bytes_ > kFunctionCacheBudget) {
    functions_.clear();
    function_bytes_ = 0;
  }
  const auto [entry, is_new] = functions_.try_emplace(name + '\0' + file + '\0' + std::to_string(first_line));
  if (is_new) {
    constexpr size_t kEntryOverhead = 96;
    entry->second = encoder_.define_function(name, file, first_line);
    function_bytes_ += entry->first.size() + kEntryOverhead;
  }
  return entry->second;
}

FunctionId Recorder::introduce(const Code& code, pid_t pid) {
  if (store_sources_) {
    if (const auto text = sources_.fetch(pid, code.file)) encoder_.add_source(code.file, *text);
  }
  return code.function = function_named(code.name, code.file, code.first_line);
}

StackId Recorder::extend(StackId parent, FunctionId function, int32_t line) {
  const FrameId frame(
      frames_.find_or(function.index, line, [&] { return encoder_.define_frame(function, line); }));
  return StackId(
      stacks_.find_or(parent.index, frame.index, [&] { return encoder_.define_stack(parent, frame); }));
}

StackId Recorder::define(Track& track, pid_t pid, std::span<const PythonFrame> frames, bool truncated) {
  size_t depth = 0;
  StackId stack;
  const auto step_into = [&](FunctionId function, int32_t line) {
    std::vector<Track::Step>& path = track.path;
    if (depth == path.size() || path[depth].function != function || path[depth].line != line) {
      path.resize(depth);
      path.push_back({function, line, extend(stack, function, line)});
    }
    stack = path[depth++].stack;
  };
  if (truncated) step_into(function_named("[outer frames left out]", "", 0), 0);
  for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
    const Code& code = *frame->code;
    step_into(code.function ? code.function : introduce(code, pid), frame->line);
  }
  return stack;
}

StackId Recorder::define_wait(StackId stack, WaitReason reason) {
  return extend(stack, function_named("[waiting: " + std::string(wait_reason_name(reason)) + "]", "", 0), 0);
}

void Recorder::add(Track& track, StackId stack, Nanoseconds now) {
  if (stack != track.stack) flush(track);
  track.stack = stack;
  track.end = now;
}

void Recorder::flush(Track& track) {
  if (track.stack && track.end > track.start) {
    Weights weights;
    weights[Metric::kWall] = static_cast<double>(track.end - track.start);
    weights[Metric::kCpu] = static_cast<double>(take_rounded_cpu(track));
    weights[Metric::kMemory] = static_cast<double>(std::exchange(track.memory, 0));
    encoder_.add_sample(track.thread, track.stack, static_cast<double>(track.start), weights);
  }
  track.start = track.end;
}

}  // namespace truestack
