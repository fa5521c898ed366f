#pragma once

#include <optional>
#include <string>

#include "cpython/runtime.h"

// Finding Python in a process, and what to tell the user when that fails.
namespace truestack {

// The process that `id` names, or whose thread it names. Throws unless it lives and we may read it.
pid_t check_target(int id);

// Nothing if the process is not Python, or not yet. Throws if we may not or cannot read it.
std::optional<Runtime> probe_for_python(pid_t pid, Snapshot& memory, bool search_file);

std::string not_python_message(pid_t pid);

}  // namespace truestack
