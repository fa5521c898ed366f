#pragma once

#include <optional>
#include <string_view>

#include "cpython/stack_walker.h"
#include "os/proc_text.h"

namespace truestack {

enum class WaitReason : uint8_t {
  kQueueGet,
  kSleep,
  kLock,
  kEvent,
  kSocket,
  kFile,
  kSelect,
  kSubprocess,
  kGil,
  kOther,
};

std::string_view wait_reason_name(WaitReason reason);

// A thread that the kernel says is blocked.
struct BlockedThread {
  pid_t pid;
  SystemCall call;
  Address gil;
  const PythonStack& stack;
};

WaitReason name_wait(Snapshot& memory, const Layout& layout, const BlockedThread& thread);

// What the standard library's innermost frames say that the wait is for, if they say.
std::optional<WaitReason> reason_from_library_frames(const PythonStack& stack);

}  // namespace truestack
