#include "os/child_process.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "base/error.h"

namespace truestack {
namespace {

[[noreturn]] void fail_to_launch(const std::string& program, int cause) {
  const char* fix = cause == ENOENT   ? ". Check its spelling and your PATH"
                    : cause == EACCES ? ". To run a script, name the interpreter too: -- python SCRIPT"
                                      : "";
  throw Error("Cannot run '" + program + "': " + std::strerror(cause) + fix + ".");
}

pid_t launch_command(std::vector<std::string> command, const SignalCatcher& signals) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& argument : command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);

  // A successful exec closes the pipe; a failed one sends its errno.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_launch(command[0], errno);
  const File report(ends[0]);
  File reporter(ends[1]);
  const pid_t pid = fork();
  if (pid < 0) fail_to_launch(command[0], errno);
  if (pid == 0) {
    signals.restore();
    execvp(arguments[0], arguments.data());
    const auto cause = static_cast<char>(errno);
    reporter.write_all({&cause, 1});
    _exit(127);
  }
  reporter = File();
  const std::string cause = report.read_all(1).value_or("");
  if (cause.empty()) return pid;
  waitpid(pid, nullptr, 0);
  fail_to_launch(command[0], static_cast<unsigned char>(cause[0]));
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command, SignalCatcher& signals)
    : signals_(signals), pid_(launch_command(command, signals)) {}

bool ChildProcess::has_ended() {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, WNOHANG) == pid_ && !WIFSTOPPED(status)) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

void ChildProcess::relay(int signal) {
  if (signal == SIGCHLD || has_ended()) return;
  const bool child_got_it = witness_.also_received(signal) && getpgid(pid_) == getpgrp();
  if (!child_got_it) kill(pid_, signal);
}

int ChildProcess::wait() {
  while (!has_ended()) {
    signals_.wait();
    while (const int signal = signals_.take()) relay(signal);
  }
  return status_.value_or(1);
}

}  // namespace truestack
