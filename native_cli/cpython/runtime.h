#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

#include "cpython/layout.h"

namespace truestack {

// The CPython inside one process.
struct Runtime {
  Address address = 0;
  PythonVersion version;
  Layout layout;
};

// Nothing if the process holds no CPython, or none yet. Throws if it holds one that we cannot read.
// `search_file` also looks in the program's file for symbols that it does not export, which is slower.
std::optional<Runtime> find_runtime(pid_t pid, Snapshot& memory, bool search_file);

// One PyThreadState.
struct ThreadState {
  Address address = 0;
  Address interpreter = 0;
  Address gil = 0;
  Address pthread = 0;  // also what threading.get_ident() gives
};

// Those of the main interpreter come last.
std::vector<ThreadState> list_thread_states(Snapshot& memory, const Runtime& runtime);

}  // namespace truestack
