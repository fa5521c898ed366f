#include "os/snapshot.h"

#include <gtest/gtest.h>

#include "native_cli/os/made_up_memory.h"

namespace truestack {
namespace {

TEST(Snapshot, ReadsAcrossPagesAndCountsWhatIsNotMapped) {
  MadeUpMemory target;
  const Address start = target.allocate(2 * kPageSize);
  target.put<uint64_t>(start + kPageSize - 4, 0x1122334455667788);
  Snapshot memory;
  memory.begin(target);
  EXPECT_EQ(memory.get<uint64_t>(start + kPageSize - 4), 0x1122334455667788);
  EXPECT_EQ(memory.failures(), 0);
  for (const Address bad : {Address{0}, start + 2 * kPageSize - 4, ~Address{0}}) memory.get<uint64_t>(bad);
  EXPECT_EQ(memory.failures(), 3);
}

TEST(Snapshot, APlanFetchesFreshBytesInOneCall) {
  MadeUpMemory target;
  const Address start = target.allocate(10 * kPageSize);
  Snapshot memory;
  ReadPlan plan;
  for (const int value : {1, 2}) {
    for (int page = 0; page < 10; ++page) target.put(start + page * kPageSize + 1000, value);
    target.calls = 0;
    memory.begin(target, plan);
    for (int page = 0; page < 10; ++page) EXPECT_EQ(memory.get<int>(start + page * kPageSize + 1000), value);
    memory.update(plan);
  }
  EXPECT_EQ(target.calls, 1);

  target.put(start + 3000, 7);
  EXPECT_EQ(memory.get<int>(start + 3000), 7) << "outside the planned part of its page";

  target.bytes.resize(kPageSize);
  memory.begin(target, plan);
  EXPECT_EQ(memory.get<int>(start + kPageSize + 1000), 0) << "planned, but unmapped since";
  EXPECT_EQ(memory.failures(), 1);
}

TEST(Snapshot, ReadsMorePagesThanItCanHold) {
  constexpr int kPages = 1500;
  MadeUpMemory target;
  const Address start = target.allocate(kPages * kPageSize);
  for (int page = 0; page < kPages; ++page) target.put(start + page * kPageSize, page);
  Snapshot memory;
  ReadPlan plan;
  for (int walk = 0; walk < 2; ++walk) {
    memory.begin(target, plan);
    for (int page = 0; page < kPages; ++page) ASSERT_EQ(memory.get<int>(start + page * kPageSize), page);
    memory.update(plan);
  }
}

}  // namespace
}  // namespace truestack
