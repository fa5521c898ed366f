#include <gmock/gmock.h>

#include <set>

#include "base/error.h"
#include "sampler/call_counter.h"
#include "sampler/pacer.h"
#include "sampler/sources.h"
#include "sampler/wait_reason.h"

namespace truestack {
namespace {

TEST(Pacer, KeepsTheRateWithUnevenIntervals) {
  Pacer pacer(kMillisecond, true, 1);
  Nanoseconds now = 1;
  std::set<Nanoseconds> intervals;
  for (int tick = 0; tick < 10000; ++tick) {
    const Nanoseconds late = tick % 100 == 0 ? 5 * kMillisecond : 0;
    const Nanoseconds next = pacer.next_tick(now + late, now + late + 30 * kMicrosecond);
    intervals.insert((next - now - late) / kMicrosecond);
    now = next;
  }
  EXPECT_NEAR(static_cast<double>(now) / kSecond, 10, 0.1);
  EXPECT_GT(intervals.size(), 400);
  EXPECT_GE(*intervals.begin(), 499) << "it must not catch up in a burst";
}

TEST(Pacer, LeavesTheTargetTimeToRunAfterASlowTick) {
  EXPECT_GE(Pacer(kMillisecond, true, 0).next_tick(0, 900 * kMicrosecond), 1800 * kMicrosecond);
}

std::string_view library_reason(const std::vector<Code>& innermost_first) {
  PythonStack stack;
  for (const Code& code : innermost_first) stack.frames.push_back({&code, 1});
  const std::optional<WaitReason> reason = reason_from_library_frames(stack);
  return reason ? wait_reason_name(*reason) : "none";
}

TEST(WaitReason, OnlyTheStandardLibrarysInnermostFramesCount) {
  const Code wait{"Condition.wait", "/usr/lib/python3.12/threading.py"};
  const Code get{"Queue.get", "/usr/lib/python3.12/queue.py"};
  EXPECT_EQ(library_reason({wait, get}), "queue.get");
  EXPECT_EQ(library_reason({wait, wait}), "event");
  EXPECT_EQ(library_reason({wait}), "none");
  EXPECT_EQ(library_reason({wait, {"get", "/srv/app/queue.py"}}), "none");
  EXPECT_EQ(library_reason({{"on_signal", "/srv/app/main.py"}, wait, get}), "none");
}

TEST(Sources, LibrariesAreNotTheProgramsOwn) {
  EXPECT_TRUE(is_programs_own_file("/srv/app/lib/python_tools.py"));
  EXPECT_TRUE(is_programs_own_file("app.py"));
  EXPECT_FALSE(is_programs_own_file("/usr/lib/python3.12/json/decoder.py"));
  EXPECT_FALSE(is_programs_own_file("/srv/app/env/site-packages/flask/app.py"));
  EXPECT_FALSE(is_programs_own_file("<string>"));
}

TEST(CallCounter, PutsTheLauncherAfterTheInterpretersOptions) {
  using testing::_;
  EXPECT_THAT(CallCounter({"env", "A=1", "/bin/python3.14t", "-X", "dev", "-Bmpytest", "-c", "x"}).command(),
              testing::ElementsAre("env", "A=1", "/bin/python3.14t", "-X", "dev", "-B", "-c", _, _, _, "-m",
                                   "pytest", "-c", "x"));
  EXPECT_THAT(CallCounter({"python", "-Wmodule", "--", "-odd.py"}).command(),
              testing::ElementsAre("python", "-Wmodule", "-c", _, _, _, "", "-odd.py"));
}

TEST(CallCounter, NeedsAProgram) {
  using Command = std::vector<std::string>;
  for (const Command& command :
       {Command{"python"}, Command{"python", "-m"}, Command{"python", "-"}, Command{"pytest"}}) {
    EXPECT_THROW(CallCounter{command}, Error);
  }
}

}  // namespace
}  // namespace truestack
