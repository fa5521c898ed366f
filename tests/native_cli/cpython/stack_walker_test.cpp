#include "cpython/stack_walker.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "native_cli/cpython/made_up_python.h"

namespace truestack {
namespace {

class Walk : public testing::TestWithParam<uint32_t> {
 protected:
  // Outermost first, or "refused".
  std::string walk() {
    memory.begin(python);
    if (!walker.walk(memory, python.layout, MadeUpPython::kStart, stack)) return "refused";
    std::string names;
    for (const PythonFrame& frame : stack.frames) names.insert(0, frame.code->name + ";");
    return names;
  }

  MadeUpPython python{known_layout({0x03000000 | GetParam() << 16}, false)};
  Snapshot memory;
  StackWalker walker;
  PythonStack stack;
};

TEST_P(Walk, FollowsFrames) {
  EXPECT_EQ(walk(), "");
  python.call(python.code("main"));
  python.call(python.code("work"));
  EXPECT_EQ(walk(), "main;work;");
}

TEST_P(Walk, RefusesACycle) {
  const Address outer = python.call(python.code("a"));
  python.put(outer + python.layout.frame_previous.at, python.call(python.code("b")));
  EXPECT_EQ(walk(), "refused");
}

TEST_P(Walk, RefusesAFrameThatLeadsNowhere) {
  python.put<Address>(python.call(python.code("a")) + python.layout.frame_previous.at, 0xDEAD0000);
  EXPECT_EQ(walk(), "refused");
}

TEST_P(Walk, RefusesWhatIsNotCode) {
  python.call(python.string("not code"));
  EXPECT_EQ(walk(), "refused");
}

TEST_P(Walk, KeepsTheInnermostFramesOfAVeryDeepStack) {
  const Address code = python.code("f");
  for (size_t depth = 0; depth <= StackWalker::kMaxDepth; ++depth) python.call(code);
  python.call(python.code("leaf"));
  EXPECT_TRUE(walk().ends_with("f;leaf;"));
  EXPECT_TRUE(stack.truncated);
  EXPECT_EQ(stack.frames.size(), StackWalker::kMaxDepth);
}

TEST_P(Walk, NoticesNewCodeAtTheSameAddresses) {
  const Address code = python.code("old");
  python.call(code);
  ASSERT_EQ(walk(), "old;");
  python.put_text(python.layout.code_name.of(memory, code) + python.layout.string_ascii_data.at, "new");
  if (python.layout.code_has_serial_number)
    python.put<uint32_t>(code + python.layout.code_first_line.at + 24, 2);
  EXPECT_EQ(walk(), "new;");
}

INSTANTIATE_TEST_SUITE_P(EachMinorVersion, Walk, testing::Range(8U, 16U));

TEST(Layout, PublishedOffsetsOverrideOursButMustLieInTheirStructs) {
  constexpr PythonVersion kVersion{0x030D02F0};
  MadeUpMemory target;
  const Address runtime = target.allocate(kPageSize);
  for (Address word = runtime; word < runtime + kPageSize; word += 8) target.put<uint64_t>(word, 16);
  target.put_text(runtime, "xdebugpy");
  target.put<uint64_t>(runtime + 8, kVersion.hex);
  Snapshot memory;
  memory.begin(target);
  EXPECT_THROW(read_layout(memory, runtime, kVersion), Error);

  const Layout known = known_layout(kVersion, false);
  for (const Offset& field : std::initializer_list<Offset>{
           known.runtime_interpreters, known.interpreter_next, known.thread_next, known.frame_code,
           known.code_name, known.object_type, known.type_name, known.bytes_data, known.int_digits,
           known.string_state, known.dict_keys}) {
    target.put<uint64_t>(runtime + field.size_published_at, 100);
  }
  memory.begin(target);
  EXPECT_EQ(read_layout(memory, runtime, kVersion).thread_frame.at, 16);
}

}  // namespace
}  // namespace truestack
