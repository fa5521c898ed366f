#include "os/signals.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <bit>
#include <cerrno>

#include "os/clock.h"

namespace truestack {
namespace {

std::atomic<uint32_t> caught_signals;

void note_caught_signal(int signal) { caught_signals |= 1U << signal; }

[[noreturn]] void serve_as_witness(int socket) {
  prctl(PR_SET_NAME, "signal-witness");
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (stream != socket) close(stream);
  }
  for (char signal = 0; read(socket, &signal, 1) == 1;) {
    sigset_t wanted{};
    sigaddset(&wanted, signal);
    // The sender may not have reached us yet.
    const timespec patience{.tv_nsec = 20 * kMillisecond};
    const bool received = sigtimedwait(&wanted, nullptr, &patience) == signal;
    if (write(socket, &received, 1) != 1) break;
  }
  _exit(0);
}

}  // namespace

SignalCatcher::SignalCatcher() {
  caught_signals = 0;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGCHLD, SIGPIPE, SIGXFSZ}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    if (signal == SIGHUP && before.sa_handler == SIG_IGN) continue;  // under nohup
    struct sigaction action {};
    // A write that fails is reported through its result.
    action.sa_handler = signal == SIGPIPE || signal == SIGXFSZ ? SIG_IGN : note_caught_signal;
    action.sa_flags = SA_RESTART | SA_NOCLDSTOP;
    sigaction(signal, &action, nullptr);
    previous_.emplace_back(signal, before);
  }
}

void SignalCatcher::restore() const {
  for (const auto& [signal, action] : previous_) sigaction(signal, &action, nullptr);
}

int SignalCatcher::take() {
  const uint32_t signals = caught_signals;
  if (signals == 0) return 0;
  const int signal = std::countr_zero(signals);
  caught_signals &= ~(1U << signal);
  return signal;
}

void SignalCatcher::wait() {
  sigset_t all{};
  sigset_t before{};
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  sigset_t meanwhile = before;
  sigdelset(&meanwhile, SIGCHLD);
  if (caught_signals == 0) sigsuspend(&meanwhile);
  sigprocmask(SIG_SETMASK, &before, nullptr);
}

bool SignalCatcher::asks_to_stop(int signal) {
  return signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGQUIT;
}

GroupWitness::GroupWitness() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
  socket_ = File(ends[0]);
  const File their_end(ends[1]);
  sigset_t all{};
  sigset_t before{};
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  pid_ = fork();
  if (pid_ == 0) {
    close(ends[0]);
    serve_as_witness(ends[1]);
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
}

GroupWitness::~GroupWitness() {
  if (pid_ <= 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool GroupWitness::also_received(int signal) const {
  auto message = static_cast<char>(signal);
  return socket_.write_all({&message, 1}) && read(socket_.descriptor(), &message, 1) == 1 && message != 0;
}

}  // namespace truestack
