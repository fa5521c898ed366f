#pragma once

#include "cpython/layout.h"

namespace truestack {

// Whether the futex that a thread sleeps on belongs to a SimpleQueue. Its get() is written in C, so no frame
// shows it. `frame` is the thread's innermost.
bool is_simple_queue_futex(Snapshot& memory, const Layout& layout, Address frame, Address futex);

}  // namespace truestack
