#include "formats/file_loader.h"
#include "support/sample_files.h"
#include "support/test_profile.h"

namespace truestack::test {

TEST(Profrec, MergesEqualDefinitionsAndKeepsWaitsOutOfCpu) {
  TestProfile profile(two_thread_recording());
  EXPECT_EQ(profile.tree(), R"(
main 3/0
  Job.work 2/2
  save 1/1
consume 3/0
  [waiting: queue.get] 3/3
)");
  EXPECT_EQ(profile.function("consume")["waiting"], 3);
  EXPECT_EQ(profile.summary()["waits"], "measured");
  EXPECT_EQ(profile.summary()["threads"][1]["name"], "consumer");
  EXPECT_THAT(profile.warnings(), IsEmpty());
  profile.scope["metric"] = "cpu";
  EXPECT_EQ(profile.total(), 2.5);
}

TEST(Profrec, OpensUpToTheDamage) {
  std::string bytes = two_thread_recording();
  TestProfile unfinished(bytes.substr(0, bytes.size() - 5));
  EXPECT_EQ(unfinished.total(), 2);
  EXPECT_THAT(unfinished.warnings(), ElementsAre(HasSubstr("unfinished")));
  bytes[bytes.size() - 5] ^= 1;
  TestProfile damaged(bytes);
  EXPECT_EQ(damaged.total(), 2);
  EXPECT_THAT(damaged.warnings(), ElementsAre(HasSubstr("damaged")));
}

TEST(Profrec, KeepsTheTimeOfAnyNumberOfThreads) {
  ProfrecEncoder out;
  out.define_metric(Metric::kWall, Unit::kNanoseconds, "elapsed time");
  const StackId stack = out.define_stack({}, out.define_frame(out.define_function("f", "", 0), 0));
  const ThreadId main = out.define_thread("main", "", 1, 1);
  out.add_sample(main, stack, 0, {{5}});
  for (size_t i = 0; i < limits::kThreads + 2; ++i)
    out.add_sample(out.define_thread("job", "", 1, 2), stack, 0, {{1}});
  out.add_sample(main, stack, 0, {{7}});
  out.finish();
  FileLoader loader("file");
  loader.push(out.take_block());
  const Profile profile = loader.finish();
  ASSERT_EQ(profile.threads.size(), limits::kThreads);
  EXPECT_EQ(profile.threads.front().starts[1], 0);
  EXPECT_EQ(profile.threads.back().stacks.size(), 4U);
  EXPECT_THAT(profile.warnings, ElementsAre(HasSubstr("[further threads] (4 times)")));
}

TEST(Profrec, OpensAsEmptyWhenItsSamplesMeasureNothing) {
  ProfrecEncoder out;
  out.add_sample(out.define_thread("main", "", 1, 1), {}, 0, {});
  out.finish();
  TestProfile profile(out.take_block());
  EXPECT_EQ(profile.total(), 0);
  EXPECT_THAT(profile.warnings(), ElementsAre(HasSubstr("empty")));
}

TEST(Profrec, RefusesALaterVersion) {
  std::string bytes = two_thread_recording();
  bytes[8] = 2;
  EXPECT_THAT(refusal_of(bytes), HasSubstr("Update Truestack"));
}

TEST(Profrec, GivesCountedCallsToSampledFunctions) {
  TestProfile profile(two_thread_recording(PstatsFile()
                                               .function("main", 1, 9, 99)
                                               .function("work", 10, 9, 9)
                                               .function("quick", 4, 9, 9)
                                               .edge("main", "work", 10, 9, 9)
                                               .bytes()));
  EXPECT_EQ(profile.total(), 6);
  EXPECT_EQ(profile.function("Job.work")["calls"], 10);
  EXPECT_EQ(profile.function("quick")["calls"], 4);
  EXPECT_EQ(profile.function("consume")["calls"], nullptr);
  EXPECT_EQ(profile.nodes()[1]["calls"], 10);
  EXPECT_EQ(TestProfile(profile.exported("pstats")).function("Job.work")["calls"], 10);
  profile.scope["range"] = {0, 1};
  EXPECT_EQ(profile.function("Job.work")["calls"], nullptr);
}

// These files were saved by a release. They must never be written again, and must always open whole.
TEST(ReleasedFiles, OpenWhole) {
  for (const char* name : {"released/v1.profrec", "released/v1.html"}) {
    TestProfile profile(fixture(name));
    const Json expected = Json::parse(fixture("released/v1.expected.json"));
    for (const auto& [metric, total] : expected["totals"].items()) {
      profile.scope["metric"] = metric;
      EXPECT_NEAR(profile.total(), total.get<double>(), 1e-9) << name << metric;
    }
    profile.scope["metric"] = "wall";
    EXPECT_EQ(profile.function("checksum")["calls"], expected["checksum_calls"]);
    EXPECT_EQ(profile.function("[waiting: queue.get]")["self"], expected["queue_wait"]);
    EXPECT_EQ(profile.summary()["threads"][1]["name"], "sender");
    EXPECT_EQ(profile.summary()["timeline"]["clock"], true);
    EXPECT_THAT(
        profile.ask("source", {{"file", profile.function("checksum")["file"]}})["text"].get<std::string>(),
        HasSubstr("def checksum"));
  }
}

}  // namespace truestack::test
