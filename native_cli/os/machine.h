#pragma once

#include <array>
#include <cstdint>

// Everything that depends on the CPU. The rest of the sampler assumes only 64 bits, little-endian.
namespace truestack {

// The smallest unit in which memory can be mapped or missing.
constexpr uint64_t kPageSize = 4096;

// Where the kernel's id of a thread lies, counted from its pthread_t: in glibc, then in versions of musl.
#if defined(__x86_64__)
constexpr std::array<int64_t, 3> kThreadIdInPthread{720, 48, 56};
#elif defined(__aarch64__)
constexpr std::array<int64_t, 2> kThreadIdInPthread{208, 32};
#else
#error "The sampler does not know this CPU: add it to os/machine.h and os/machine.cpp."
#endif

enum class CallKind : uint8_t {
  kOther,
  kFutex,
  kSleep,
  kSelect,  // the first argument counts descriptors
  kPoll,    // the first two arguments are an array of pollfd and its length
  kEpoll,
  kSocket,
  kDescriptor,  // the first argument is a descriptor of any kind
  kFile,
  kChild,
  kRestart,  // goes on with a call that a stop interrupted
};

CallKind kind_of_system_call(int64_t number);

}  // namespace truestack
