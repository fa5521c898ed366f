#include "os/cores.h"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

#include "os/clock.h"

namespace truestack {
namespace {

// struct sched_attr, which only the newest C libraries declare.
struct SchedulingRequest {
  uint32_t size, policy;
  uint64_t flags;
  int32_t nice;
  uint32_t priority;
  uint64_t slice, deadline, period;
};

// From Linux 6.12, a waking thread with a shorter slice goes ahead of the running one. Before 6.6 a thread
// that mostly sleeps does so anyway. 0 restores the default.
void request_time_slice(Nanoseconds slice) {
  SchedulingRequest request{};
  if (syscall(SYS_sched_getattr, 0, &request, sizeof request, 0) != 0 || request.policy != SCHED_OTHER)
    return;
  request.slice = slice;
  syscall(SYS_sched_setattr, 0, &request, 0);
}

}  // namespace

Cores::Cores() {
  sched_getaffinity(0, sizeof allowed_, &allowed_);
  prctl(PR_SET_TIMERSLACK, 1);
  request_time_slice(200 * kMicrosecond);
}

Cores::~Cores() {
  sched_setaffinity(0, sizeof allowed_, &allowed_);
  request_time_slice(0);
}

bool Cores::stay_on(int core) {
  if (core == pinned_to_ && core == current()) return true;
  if (core < 0 || core >= CPU_SETSIZE || !CPU_ISSET(core, &allowed_)) return false;
  cpu_set_t only{};
  CPU_SET(core, &only);
  if (sched_setaffinity(0, sizeof only, &only) != 0) return false;
  pinned_to_ = core;
  return true;
}

void Cores::avoid(int core) {
  if (core != current() || core < 0 || core >= CPU_SETSIZE) return;
  cpu_set_t others = allowed_;
  CPU_CLR(core, &others);
  if (CPU_COUNT(&others) > 0 && sched_setaffinity(0, sizeof others, &others) == 0) pinned_to_ = -1;
}

}  // namespace truestack
