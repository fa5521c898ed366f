#pragma once

#include <array>
#include <random>
#include <string>
#include <vector>

#include "base/text.h"
#include "formats/profrec_encoder.h"
#include "formats/pstats/pstats_writer.h"

namespace truestack::test {

// One file of every kind that the readers know, under tests/fixtures.
inline constexpr std::array kSampleFiles{
    "writers/austin.txt",
    "writers/cprofile-2.7.prof",
    "writers/cprofile-3.13.prof",
    "writers/profile-3.10.prof",
    "writers/profile-3.14.prof",
    "writers/py-spy.folded",
    "writers/py-spy.speedscope.json",
    "writers/py-spy.trace.json",
    "writers/pyinstrument.pstats",
    "writers/pyinstrument.pyisession",
    "writers/pyinstrument.speedscope.json",
    "writers/sampling-3.15.folded",
    "writers/sampling-3.15.pstats",
    "writers/scalene-1.5.json",
    "writers/scalene-2.3.json",
    "awkward/utf16.json",
    "awkward/utf8-bom.json",
    "awkward/windows.folded",
    "awkward/cut-short.prof",
    "awkward/unbalanced.speedscope.json",
    "released/v1.profrec",
    "released/v1.html",
};

// Folded text of random stacks over few names, so that there is recursion and much sharing.
inline std::string random_folded(unsigned seed) {
  std::mt19937 random(seed);
  std::string text;
  for (int line = 0; line < 60; ++line) {
    for (unsigned depth = 1 + random() % 8; depth > 0; --depth) {
      const unsigned function = random() % 6;
      text += concat('f', function, function < 3 ? " (app.py:" : " (/usr/lib/python3.12/json/x.py:",
                     10 * function + 1 + random() % 2, depth > 1 ? ");" : ") ");
    }
    text += concat(1 + random() % 9, '\n');
  }
  return text;
}

// A pstats file from a few lines. Times are in seconds.
class PstatsFile {
 public:
  PstatsFile& function(const char* name, int64_t calls, double self, double total) {
    graph_.entries.push_back({id(name), {calls, calls, self * 1e9, total * 1e9}});
    return *this;
  }
  PstatsFile& edge(const char* caller, const char* callee, int64_t calls, double self, double total) {
    graph_.edges.push_back({id(caller), id(callee), {calls, calls, self * 1e9, total * 1e9}});
    return *this;
  }
  std::string bytes() const {
    std::string all;
    write_pstats(graph_, symbols_, [&](std::string_view piece) { all += piece; });
    return all;
  }

 private:
  FunctionId id(const char* name) {
    return symbols_.add_function(symbols_.add_string(name), symbols_.add_string("app.py"), 1);
  }

  Symbols symbols_;
  CallGraph graph_;
};

// `a` and `b` share `run`, and nothing in the figures says which of them led to `x` and which to `y`.
inline std::string ambiguous_pstats() {
  return PstatsFile()
      .function("main", 1, 1, 13)
      .function("a", 1, 1, 7)
      .function("b", 1, 1, 5)
      .function("run", 70, 2, 10)
      .function("x", 31, 4.5, 4.5)
      .function("y", 53, 3.5, 3.5)
      .edge("main", "a", 1, 1, 7)
      .edge("main", "b", 1, 1, 5)
      .edge("a", "run", 41, 1, 6)
      .edge("b", "run", 29, 1, 4)
      .edge("run", "x", 31, 4.5, 4.5)
      .edge("run", "y", 53, 3.5, 3.5)
      .bytes();
}

// Two threads. `main` runs `work` for 2 s and then `save` for 1 s; `consumer` waits for all 3 s.
inline std::string two_thread_recording(std::string_view counts = {}) {
  ProfrecEncoder out;
  out.define_metric(Metric::kWall, Unit::kNanoseconds, "elapsed time");
  out.define_metric(Metric::kCpu, Unit::kNanoseconds, "time on a core");
  const auto push = [&](StackId parent, const char* name, int line) {
    return out.define_stack(
        parent,
        out.define_frame(out.define_function(name, line > 0 ? "app.py" : "", line > 0 ? 1 : 0), line));
  };
  const ThreadId main = out.define_thread("main", "python app.py", 7, 7);
  const ThreadId consumer = out.define_thread("unnamed", "python app.py", 7, 8);
  out.add_sample(main, push(push({}, "main", 2), "Job.work", 4), 0, {{2e9, 2e9}});
  std::string bytes = out.take_block();
  out.add_sample(main, push(push({}, "main", 3), "save", 5), 2e9, {{1e9, 0.5e9}});
  out.add_sample(consumer, push(push({}, "consume", 6), "[waiting: queue.get]", 0), 0, {{3e9}});
  out.rename_thread(consumer, "consumer", "python app.py");
  out.add_source("app.py", "def main():\n    job.work()\n    save()\n");
  if (!counts.empty()) out.add_call_counts(counts);
  out.finish();
  return bytes + out.take_block();
}

}  // namespace truestack::test
