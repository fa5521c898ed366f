#include "os/proc.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include "os/symbols.h"

namespace truestack {
namespace {

TEST(ProcText, AThreadsNameCannotPassForItsState) {
  const auto status = parse_task_status(
      "42 (a) R 9 (b\n) S 7 42 42 0 -1 4194304 98 0 0 0 1 2 0 0 20 0 3 0 500 4000 123 18446744073709551615 "
      "1 2 140000 0 0 0 0 0 0 0 0 0 17 5 0 0\n");
  const TaskStatus found = status.value_or(TaskStatus{});
  EXPECT_EQ(found.state, 'S');
  EXPECT_EQ(found.parent, 7);
  EXPECT_EQ(found.thread_count, 3);
  EXPECT_EQ(found.resident_pages, 123);
  EXPECT_EQ(found.stack_start, 140000);
  EXPECT_EQ(found.core, 5);
  EXPECT_FALSE(parse_task_status("42 (cut) S 7 42"));
}

TEST(ProcText, SystemCalls) {
  EXPECT_FALSE(parse_system_call("running\n"));
  EXPECT_EQ(parse_system_call("-1 0x7ffc 0x4000\n").value_or(SystemCall{0}).number, -1);
  const SystemCall call =
      parse_system_call("202 0x55aa 0x189 0x0 0x0 0x0 0x0 0x1 0x2\n").value_or(SystemCall{});
  EXPECT_EQ(call.number, 202);
  EXPECT_THAT(call.arguments, testing::ElementsAre(0x55aa, 0x189));
}

TEST(ProcText, ImagesAreFilesWithCode) {
  const std::vector<MappedImage> images = parse_mapped_images(
      "1000-2000 r--p 00000000 08:01 11   /opt/my python (deleted)\n"
      "2000-3000 r-xp 00001000 08:01 11   /opt/my python (deleted)\n"
      "4000-5000 r--p 00000000 08:01 12   /usr/lib/locale/archive\n"
      "5000-6000 r-xp 00000000 00:00 0    [vdso]\n"
      "7000-8000 r-xp 00000000 08:01 13   /lib/old.so\n");
  ASSERT_EQ(images.size(), 2);
  EXPECT_EQ(images[0].start, 0x1000);
  EXPECT_EQ(images[0].path, "/opt/my python (deleted)");
  EXPECT_EQ(images[1].start, 0x7000);
}

TEST(ProcText, StatusLines) {
  EXPECT_THAT(parse_status_line("NSpidx:\t5\nNSpid:\t900\t1\n", "NSpid"), testing::ElementsAre(900, 1));
  EXPECT_THAT(parse_status_line("Name:\tNSpid: 3\n", "NSpid"), testing::IsEmpty());
}

TEST(Proc, ALongCommandIsCutBetweenCharacters) {
  using std::string_literals::operator""s;
  EXPECT_EQ(describe_command("/usr/bin/python\0a/b.py\0"s), "python a/b.py");
  EXPECT_EQ(describe_command(std::string(79, 'x') + "éé"), std::string(79, 'x') + "...");
}

TEST(Symbols, FindsWhatTheCLibraryExports) {
  ProcessMemory self(getpid());
  Snapshot memory;
  memory.begin(self);
  const std::string maps = read_proc_file(getpid(), "maps");
  std::vector<Address> found;
  for (const MappedImage& image : parse_mapped_images(maps)) {
    const ExportedSymbols symbols(memory, image.start);
    if (const Address address = symbols.find("getppid")) found.push_back(address);
    EXPECT_EQ(symbols.find("getppi"), 0);
  }
  EXPECT_THAT(found, testing::ElementsAre(reinterpret_cast<Address>(&getppid)));
}

}  // namespace
}  // namespace truestack
