#pragma once

#include <cstdint>
#include <ctime>

namespace truestack {

using Nanoseconds = int64_t;
constexpr Nanoseconds kMicrosecond = 1000;
constexpr Nanoseconds kMillisecond = 1000 * kMicrosecond;
constexpr Nanoseconds kSecond = 1000 * kMillisecond;

// -1 if there is no such clock, as when the process that it times has gone.
inline Nanoseconds read_clock(clockid_t clock) {
  timespec time{};
  return clock_gettime(clock, &time) == 0 ? time.tv_sec * kSecond + time.tv_nsec : -1;
}

inline Nanoseconds monotonic_now() { return read_clock(CLOCK_MONOTONIC); }

// Returns early when a signal is handled.
inline void sleep_until(Nanoseconds deadline) {
  const timespec time{.tv_sec = deadline / kSecond, .tv_nsec = deadline % kSecond};
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, nullptr);
}

}  // namespace truestack
