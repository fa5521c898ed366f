#include "os/thread_pause.h"

#include <sys/ptrace.h>
#include <sys/wait.h>

#include <cerrno>

namespace truestack {

ThreadPause::ThreadPause(pid_t tid, bool is_own_child) : tid_(tid), is_own_child_(is_own_child) {
  // Without the stop at exit, a main thread that ends before the others would never be reported.
  if (ptrace(PTRACE_SEIZE, tid, nullptr, long{PTRACE_O_TRACEEXIT}) != 0) return;
  ptrace(PTRACE_INTERRUPT, tid, nullptr, nullptr);
  held_ = wait_for_stop();
}

ThreadPause::~ThreadPause() {
  // Detaching fails if the thread was killed while we held it, and then it has more to report.
  while (held_ && ptrace(PTRACE_DETACH, tid_, nullptr, signal_to_deliver_) != 0) held_ = wait_for_stop();
}

bool ThreadPause::wait_for_stop() {
  siginfo_t event{};
  while (waitid(P_PID, tid_, &event, WSTOPPED | WEXITED | WNOWAIT | __WALL) != 0) {
    if (errno != EINTR) return false;
  }
  if (event.si_code == CLD_TRAPPED) {
    const bool stopped_for_signal = event.si_status >> 8 == 0;
    signal_to_deliver_ = stopped_for_signal ? event.si_status : 0;
    return true;
  }
  // Its real parent hears of the end only after its tracer has.
  if (!is_own_child_) waitid(P_PID, tid_, &event, WEXITED | WNOHANG | __WALL);
  return false;
}

}  // namespace truestack
