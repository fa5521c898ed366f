#include "sampler/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "sampler/pacer.h"

namespace truestack {
namespace {

// Above this, taking the target's core for every sample would slow it too much.
constexpr double kHighestExactRate = 5000;
// Above that rate, how often the kernel is asked which threads run.
constexpr Nanoseconds kStateInterval = 200 * kMicrosecond;
constexpr Nanoseconds kFlushInterval = 250 * kMillisecond;
constexpr size_t kFlushSize = 256 << 10;
// A wrapper that was started just before us gets this long to reach Python.
constexpr Nanoseconds kPatienceForPython = kSecond;

Stillness choose_stillness(double rate) {
  const char* forced = std::getenv("TRUESTACK_PTRACE");
  if (forced != nullptr && std::string_view(forced) == "1") return Stillness::kPtrace;
  return rate > kHighestExactRate ? Stillness::kNone : Stillness::kTakeItsCore;
}

}  // namespace

Session::Session(const SessionSettings& settings, RecordingFile& file)
    : settings_(settings),
      file_(file),
      context_{.tools = {.stillness = choose_stillness(settings.rate)},
               .recorder = Recorder(settings.store_sources),
               .period = std::max(static_cast<Nanoseconds>(kSecond / settings.rate), kMicrosecond),
               .counted_command = settings.counted_command},
      tree_(settings.pid, context_) {
  raise_descriptor_limit();
  if (context_.tools.stillness == Stillness::kNone) {
    encoder().add_warning(fmt::format(
        "Above {} Hz, stacks are read while their threads run, so some may mix two call paths and never have "
        "happened. Use a lower --rate for exact stacks.",
        kHighestExactRate));
  }
}

void Session::run(const std::function<bool()>& should_stop,
                  const std::function<void(const Progress&)>& show) {
  // A sleep this short would cost more than it saves.
  constexpr Nanoseconds kShortestSleep = 30 * kMicrosecond;
  const Nanoseconds origin = monotonic_now();
  const Nanoseconds end = settings_.duration > 0
                              ? origin + static_cast<Nanoseconds>(std::min(settings_.duration, 1e9) * kSecond)
                              : INT64_MAX;
  const bool shares_core = context_.tools.stillness != Stillness::kNone;
  Pacer pacer(context_.period, shares_core, origin);
  Nanoseconds due = origin;
  Nanoseconds next_flush = origin;

  for (Nanoseconds now = origin; now < end && !tree_.root_has_ended() && !should_stop();) {
    if (now < due) {
      if (shares_core || due - now > kShortestSleep) sleep_until(std::min({due, end, now + kFlushInterval}));
      now = monotonic_now();
      continue;
    }
    const Nanoseconds began = now;
    tick((now - origin) / kMicrosecond * kMicrosecond);
    if (context_.counts.recorded > 0 && (now >= next_flush || encoder().pending_bytes() > kFlushSize)) {
      flush();
      show(progress());
      next_flush = now + kFlushInterval;
    }
    if (settings_.attached && !tree_.has_found_python() && now - origin > kPatienceForPython) break;
    now = monotonic_now();
    due = pacer.next_tick(began, now);
    if (!tree_.has_found_python()) due = std::min(due, now + kMillisecond);
  }
  // At a low rate, much of the time asked for may lie after the last tick.
  if (monotonic_now() >= end) tick((end - origin) / kMicrosecond * kMicrosecond);
  if (context_.counts.recorded > 0) flush();
}

void Session::tick(Nanoseconds now) {
  if (tree_.python_process_count() > 0) {
    time_with_python_ += now - last_tick_;
    ++ticks_with_python_;
  }
  last_tick_ = now;
  if (now < next_full_tick_) {
    tree_.sample_running_threads(now);
    return;
  }
  tree_.sample(now);
  if (context_.tools.stillness == Stillness::kNone) next_full_tick_ = now + kStateInterval;
}

void Session::flush() {
  tree_.flush();
  if (encoder().pending_bytes() > 0) file_.append(encoder().take_block());
}

void Session::finish() {
  encoder().add_note(describe_sampling());
  for (const std::string& warning : warnings()) encoder().add_warning(warning);
  encoder().finish();
  flush();
  file_.finish();
}

Progress Session::progress() const {
  const double seconds = static_cast<double>(time_with_python_) / kSecond;
  return {.elapsed = last_tick_,
          .rate = seconds > 0 ? static_cast<double>(ticks_with_python_) / seconds : 0,
          .samples = context_.counts,
          .processes = tree_.python_process_count(),
          .threads = tree_.thread_count()};
}

std::string Session::describe_sampling() const {
  const Progress now = progress();
  return fmt::format("Sampled for {:.2f} s at {:.{}f} Hz ({} Hz asked for): {} samples, {} dropped.",
                     static_cast<double>(now.elapsed) / kSecond, now.rate, now.rate < 10 ? 1 : 0,
                     settings_.rate, now.samples.recorded, now.samples.dropped);
}

std::vector<std::string> Session::warnings() const {
  std::vector<std::string> warnings = tree_.problems();
  const Progress now = progress();
  constexpr uint64_t kFewSamples = 10;
  const uint64_t attempts = now.samples.recorded + now.samples.dropped;
  if (now.samples.dropped > std::max(attempts / 100, kFewSamples)) {
    warnings.push_back(fmt::format(
        "{:.1f}% of samples were dropped: the stack could not be read whole, or the sampler was held up.",
        100.0 * static_cast<double>(now.samples.dropped) / static_cast<double>(attempts)));
  }
  if (now.rate < 0.8 * settings_.rate && time_with_python_ > std::max(kSecond, 20 * context_.period)) {
    warnings.push_back(
        fmt::format("Sampling reached {:.0f} Hz of the {} Hz asked for. Each sample is weighted by measured "
                    "time, so totals hold.",
                    now.rate, settings_.rate));
  }
  if (context_.ran_out_of_descriptors) {
    warnings.emplace_back(
        "Some threads were not sampled, for want of file descriptors: each takes three. Raise `ulimit -Hn`.");
  }
  if (context_.recorder.sources().ran_out_of_room()) {
    warnings.emplace_back("Some source was not stored: the limits are 2 MB a file, 64 MB and 5,000 files.");
  }
  return warnings;
}

}  // namespace truestack
