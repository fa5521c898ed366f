#include "support/test_profile.h"

namespace truestack::test {
namespace {

std::string speedscope_file(const std::string& profiles,
                            const std::string& frames = R"({"name":"a"},{"name":"b"})",
                            const std::string& exporter = "") {
  return concat(R"({"profiles":[)", profiles, R"(],"shared":{"frames":[)", frames, R"(]},"exporter":")",
                exporter, "\"}");
}

}  // namespace

TEST(Speedscope, ReadsKeysInAnyOrderAndLeavesIdleOut) {
  TestProfile profile(speedscope_file(
      R"({"weights":[1000,2000,500,4000],"samples":[[0,1],[ 0 , 1.0 ],[0],[]],"name":null,"unit":"milliseconds"})"));
  EXPECT_EQ(profile.tree(), "\na 3.5/0.5\n  b 3/3\n");
  EXPECT_EQ(profile.summary()["timeline"],
            (Json{{"start", 0}, {"end", 7.5}, {"unit", "seconds"}, {"clock", false}}));
}

TEST(Speedscope, RepeatedStacksKeepTheirOwnWeight) {
  std::string samples = "[]";
  std::string weights = "0";
  for (int i = 0; i < 30'000; ++i) {
    samples += i % 3 == 0 ? ",[0,1]" : i % 3 == 1 ? ",[1,0]" : ",[0]";
    weights += concat(',', 1 + i % 3);
  }
  EXPECT_EQ(TestProfile(speedscope_file(concat(R"({"unit":"none","samples":[)", samples, R"(],"weights":[)",
                                               weights, "]}")))
                .tree(),
            "\na 40000/30000\n  b 10000/10000\nb 20000/0\n  a 20000/20000\n");
}

TEST(Speedscope, TellsExecutingLinesFromFirstLines) {
  const std::string samples = R"({"unit":"none","samples":[[0],[1]],"weights":[1,2]})";
  const std::string frames = R"({"name":"f","file":"a.py","line":3},{"name":"f","file":"a.py","line":9})";
  EXPECT_EQ(TestProfile(speedscope_file(samples, frames, "py-spy@0.4")).tree(), "\nf 3/3\n");
  EXPECT_EQ(TestProfile(speedscope_file(samples, frames)).tree(), "\nf 3/3\n");
  EXPECT_EQ(TestProfile(speedscope_file(samples, frames, "pyinstrument")).tree(), "\nf 2/2\nf 1/1\n");
}

TEST(Speedscope, SelfFramesAreTheirParents) {
  EXPECT_EQ(TestProfile(speedscope_file(R"({"unit":"none","samples":[[0,1],[0]],"weights":[1,2]})",
                                        R"({"name":"a"},{"name":"[self]","file":null})"))
                .tree(),
            "\na 3/3\n");
}

TEST(Speedscope, BytesAreMemoryAndOtherUnitsDoNotMix) {
  const std::string seconds = R"({"unit":"seconds","samples":[[0]],"weights":[1]},)";
  TestProfile profile(speedscope_file(seconds + R"({"unit":"bytes","samples":[[1]],"weights":[64]})"));
  profile.scope["metric"] = "memory";
  EXPECT_EQ(profile.tree(), "\nb 64/64\n");
  EXPECT_THAT(refusal_of(speedscope_file(seconds + R"({"unit":"none","samples":[[1]],"weights":[1]})")),
              HasSubstr("units differ"));
  EXPECT_THAT(refusal_of(speedscope_file(R"({"unit":"hours","samples":[]})")),
              HasSubstr("unknown unit 'hours'"));
}

TEST(Speedscope, CompactEventsReadAsSpacedOnesDo) {
  std::string events = R"({"type":"O","frame":0,"at":0})";
  for (int i = 0; i < 4000; ++i) {
    events += concat(R"(,{"type":"O","frame":1,"at":)", 123456789000 + 3 * i,
                     R"(},{"type":"C","frame":1,"at":)", 123456789001 + 3 * i, ".5}");
  }
  const std::string file =
      speedscope_file(R"({"unit":"none","events":[)" + events + R"(,{"type":"C","frame":0,"at":2e11}]})");
  EXPECT_EQ(TestProfile(file).tree(), "\na 200000000000/199999994000\n  b 6000/6000\n");
  EXPECT_EQ(TestProfile(Json::parse(file).dump(1)).tree(), TestProfile(file).tree());
}

TEST(Speedscope, RepairsEventsAndSaysSo) {
  TestProfile profile(speedscope_file(
      R"({"unit":"seconds","endValue":9,"events":[{"type":"O","frame":0,"at":0},{"type":"C","frame":1,"at":1},{"at":2,"frame":7,"type":"O"},{"type":"?"}]})"));
  EXPECT_EQ(profile.tree(), "\na 9/2\n  [unknown frame] 7/7\n");
  EXPECT_THAT(profile.warnings(), ElementsAre(HasSubstr("frame table"), HasSubstr("not open"),
                                              HasSubstr("never ends"), HasSubstr("missing or impossible")));
}

TEST(Speedscope, NonFiniteWeightsAreLeftOut) {
  TestProfile profile(
      speedscope_file(R"({"unit":"seconds","samples":[[0],[0],[0],[1]],"weights":[NaN,1e999,null,2]})"));
  EXPECT_EQ(profile.total(), 2);
  EXPECT_THAT(profile.warnings(), ElementsAre(HasSubstr("3 times, first at sample 1")));
}

TEST(TraceEvents, NestsEventsInAnyOrderAndCountsCalls) {
  TestProfile profile(R"json([
    {"ph":"X","name":"load (app.py:5)","ts":1e6,"dur":1e6,"pid":1,"tid":"io"},
    {"ph":"X","name":"load (app.py:5)","ts":2e6,"dur":2e6,"pid":1,"tid":"io"},
    {"ph":"M","name":"thread_name","pid":1,"tid":"io","args":{"name":"Reader"}},
    {"ph":"X","name":"main (app.py:1)","ts":1e6,"dur":4e6,"pid":1,"tid":"io"},)json");
  EXPECT_EQ(profile.tree(), "\nmain 4/1\n  load 3/3\n");
  EXPECT_EQ(profile.function("load")["calls"], 2);
  EXPECT_EQ(profile.function("load")["line"], 5);
  EXPECT_EQ(profile.summary()["threads"][0]["name"], "Reader");
  EXPECT_THAT(profile.warnings(), IsEmpty());
}

TEST(TraceEvents, SampledEventsAreNotCalls) {
  TestProfile profile(fixture("writers/py-spy.trace.json"));
  EXPECT_EQ(profile.function("main")["calls"], nullptr);
  EXPECT_EQ(profile.nodes()[0]["name"], "<module>");
}

TEST(TraceEvents, PutsGpuWorkUnderItsLaunch) {
  TestProfile profile(R"({"traceEvents":[
    {"ph":"X","cat":"kernel","name":"gemm","ts":9e6,"dur":3e6,"pid":0,"tid":7,"args":{"correlation":5}},
    {"ph":"X","cat":"gpu_memset","name":"Memset","ts":12e6,"dur":1e6,"pid":0,"tid":7,"args":{"correlation":6}},
    {"ph":"X","cat":"cuda_sync","name":"Stream Sync","ts":9e6,"dur":4e6,"pid":0,"tid":7},
    {"ph":"X","cat":"python_function","name":"net.py(12): forward","ts":0,"dur":2e6,"pid":1,"tid":1},
    {"ph":"X","cat":"cuda_runtime","name":"cudaLaunchKernel","ts":1e6,"dur":0,"pid":1,"tid":1,"args":{"correlation":5}}]})");
  EXPECT_EQ(profile.tree(), "\nforward 2/2\n");
  profile.scope["metric"] = "gpu";
  EXPECT_EQ(profile.tree(),
            "\nforward 3/0\n  cudaLaunchKernel 3/0\n    gemm 3/3\n[unknown launch] 1/0\n  Memset 1/1\n");
  EXPECT_EQ(profile.function("gemm")["kind"], "gpu");
  EXPECT_THAT(profile.warnings(), ElementsAre(HasSubstr("launch is not in the trace")));
}

TEST(TraceEvents, KeepsVizTracersSource) {
  TestProfile profile(
      R"json({"traceEvents":[{"ph":"X","name":"f (a.py:1)","ts":0,"dur":1}],"file_info":{"files":{"a.py":["def f(): pass\n",1]}}})json");
  EXPECT_EQ(profile.ask("source", {{"file", "a.py"}})["text"], "def f(): pass\n");
}

TEST(Pyinstrument, ReadsBothLinesAndInfersWaits) {
  TestProfile profile(
      R"({"frame_records":[[["Main\u0000<thread>\u00001","f\u0000a.py\u00004\u0001cJob\u0001l6","[await]"],2.5]]})");
  EXPECT_THAT(profile.paths({{"name", "[await]"}}), ElementsAre("f:6 > [await] = 2.5"));
  EXPECT_EQ(profile.function("f")["line"], 4);
  EXPECT_EQ(profile.function("[await]")["kind"], "likelyWait");
  EXPECT_EQ(profile.summary()["waits"], "inferred");
}

TEST(Scalene, RanksMemoryStacksToALine) {
  TestProfile profile(fixture("writers/scalene-2.3.json"));
  EXPECT_NEAR(profile.total(), 1.046509, 1e-6);
  profile.scope["metric"] = "memory";
  const Json stacks = profile.ask("paths", {{"file", "alloc.py"}, {"line", 3}, {"limit", 5}})["stacks"];
  ASSERT_EQ(stacks.size(), 2U);
  EXPECT_EQ(stacks[0]["frames"][1]["name"], "build_index");
  EXPECT_NEAR(stacks[0]["weight"].get<double>() / (1 << 20), 137.5, 0.1);
  EXPECT_EQ(stacks[1]["frames"][1]["name"], "build_cache");
  EXPECT_EQ(stacks[1]["frames"].back()["source"], "self.data = bytearray(size)");
}

TEST(Scalene, NeedsTheRunsLength) {
  EXPECT_THAT(refusal_of(R"({"elapsed_time_sec":NaN,"files":{}})"), HasSubstr("elapsed_time_sec"));
}

TEST(Scalene, ShowsCpuStacksBesideAGpuFigure) {
  TestProfile profile(
      R"({"elapsed_time_sec":10,"stacks":[[[["a.py","main",9],["a.py","step",2]],[3,0.5,0.5,1.0]]],
    "files":{"a.py":{"lines":[{"lineno":2,"line":"y = x + 1","n_gpu_percent":40}]
}
}
})");
  EXPECT_EQ(profile.ask("lines", {{"file", "a.py"}})["lines"][0]["figures"][0]["value"], 4);
  profile.scope["metric"] = "gpu";
  EXPECT_EQ(profile.tree(), "\nstep 4/4\n");
  const Json reply = profile.ask("paths", {{"file", "a.py"}, {"line", 2}, {"limit", 5}});
  EXPECT_EQ(reply["metric"], "cpu");
  EXPECT_EQ(reply["perLineFigure"], (Json{{"metric", "gpu"}, {"unit", "seconds"}, {"value", 4}}));
  EXPECT_EQ(reply["stacks"][0]["frames"].size(), 2U);
}

}  // namespace truestack::test
