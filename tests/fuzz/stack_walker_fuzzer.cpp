// The input is the target's memory, and its last byte picks the layout. Everything that reads the target
// starts from its first byte.
#include <cstdlib>

#include "../native_cli/os/made_up_memory.h"
#include "base/error.h"
#include "cpython/objects.h"
#include "cpython/runtime.h"
#include "cpython/simple_queue.h"
#include "cpython/stack_walker.h"
#include "cpython/thread_names.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace truestack;
  if (size == 0) return 0;
  constexpr Address kStart = MadeUpMemory::kStart;
  MadeUpMemory target;
  target.bytes.assign(data, data + size);
  static Snapshot memory;
  memory.begin(target);

  const uint32_t choice = data[size - 1] % 9;
  const bool free_threaded = choice == 8;
  Layout layout = known_layout({0x03000000 | (free_threaded ? 14 : 8 + choice) << 16}, free_threaded);
  try {
    layout = read_layout(memory, kStart, read_published_version(memory, kStart));
  } catch (const Error&) {
    memory.begin(target);  // it publishes none, so the chosen one stands
  }

  // The second walk goes through the plan and the cache, and must agree with the first.
  StackWalker walker;
  ReadPlan plan;
  const auto walk = [&] {
    memory.begin(target, plan);
    PythonStack stack;
    std::string text;
    if (walker.walk(memory, layout, kStart, stack)) {
      for (const PythonFrame& frame : stack.frames) text += frame.code->name + std::to_string(frame.line);
      is_simple_queue_futex(memory, layout, stack.innermost_frame, kStart + 16);
    }
    memory.update(plan);
    return text;
  };
  const std::string first = walk();
  if (walk() != first) std::abort();

  list_thread_states(memory, {.address = kStart, .layout = layout});
  ThreadNames().find(memory, layout, {.interpreter = kStart, .pthread = 1});
  const Objects objects(memory, layout);
  objects.instance_attribute(kStart + 64, "_name");
  objects.read_unsigned(objects.dict_value(kStart, "main"));
  return 0;
}
