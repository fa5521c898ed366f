#include "cpython/stack_walker.h"

namespace truestack {
namespace {

int64_t instruction_offset(Snapshot& memory, const Layout& layout, Address frame, Address code) {
  if (layout.frame_instruction_index) {
    return int64_t{layout.frame_instruction_index.of(memory, frame)} * layout.bytes_per_instruction_index;
  }
  Address bytecode = code + layout.code_bytecode.at;
  // Without a GIL, each thread specializes its own copy of the bytecode.
  const int64_t copy = layout.frame_bytecode_copy ? layout.frame_bytecode_copy.of(memory, frame) : 0;
  if (copy > 0) bytecode = memory.get<Address>(layout.code_bytecode_copies.of(memory, code) + 8 + 8 * copy);
  return static_cast<int64_t>(layout.frame_instruction.of(memory, frame) - bytecode);
}

}  // namespace

Address current_frame(Snapshot& memory, const Layout& layout, Address thread_state) {
  const Address frame = layout.thread_frame.of(memory, thread_state);
  return layout.cframe_frame && frame != 0 ? layout.cframe_frame.of(memory, frame) : frame;
}

bool StackWalker::walk(Snapshot& memory, const Layout& layout, Address thread_state, PythonStack& stack) {
  codes_.begin_walk();
  return walk_again(memory, layout, thread_state, 0, stack);
}

bool StackWalker::walk_again(Snapshot& memory, const Layout& layout, Address thread_state,
                             Address outermost_frame, PythonStack& stack) {
  stack.frames.clear();
  stack.truncated = false;
  const size_t failures = memory.failures();

  Address landmark = 0;  // moved at each power of two, so that a cycle comes back to it
  bool entered_from_c = true;
  Address code_address = 0;
  int64_t code_offset = 0;
  PythonFrame found{};
  Address frame = current_frame(memory, layout, thread_state);
  for (size_t steps = 1; frame != 0; frame = layout.frame_previous.of(memory, frame), ++steps) {
    if (frame == landmark || steps > 4 * kMaxDepth || memory.failures() != failures) return false;
    if ((steps & (steps - 1)) == 0) landmark = frame;
    if (stack.frames.size() == kMaxDepth) {
      stack.truncated = true;
      return true;
    }

    if (layout.frame_owner) {
      entered_from_c = layout.frame_owner.of(memory, frame) >= layout.first_internal_owner;
      if (entered_from_c) continue;
    } else if (layout.frame_is_entry) {
      entered_from_c = layout.frame_is_entry.of(memory, frame) != 0;
    }

    const Address address = layout.frame_code.of(memory, frame) & layout.code_pointer_mask;
    const int64_t offset = instruction_offset(memory, layout, frame, address);
    // Recursion repeats the last frame.
    if (found.code == nullptr || address != code_address || offset != code_offset) {
      const Code* code = codes_.find(memory, layout, address);
      if (code == nullptr) return false;
      found = {code, code->lines.line_at(offset)};
      code_address = address;
      code_offset = offset;
    }
    if (found.code->is_internal) continue;
    if (stack.frames.empty()) stack.innermost_frame = frame;
    stack.frames.push_back(found);
    stack.outermost_frame = frame;
    if (frame == outermost_frame) return memory.failures() == failures;
  }
  // Every real stack starts with a call from C.
  return entered_from_c && memory.failures() == failures;
}

}  // namespace truestack
