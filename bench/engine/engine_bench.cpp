// Google Benchmark cases for each reader, tree and query.
//
//   engine_bench FOLDER [--benchmark_filter=...]
//
// Each file in the folder gets a reader case. `sampled` and `pstats` also get the trees and queries.
// bench/native/compare.py makes such a folder and runs this on it.

#include <benchmark/benchmark.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "analysis/breakdowns.h"
#include "analysis/function_order.h"
#include "analysis/heaviest_paths.h"
#include "analysis/search.h"
#include "export/export.h"
#include "formats/file_loader.h"
#include "layout/flame.h"
#include "layout/timeline.h"

namespace truestack {
namespace {

std::string read_whole(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

Profile parse(const std::string& bytes) {
  FileLoader loader("profile");
  loader.push(bytes);
  return loader.finish();
}

template <typename Work>
void add_case(const std::string& name, const Work& work) {
  benchmark::RegisterBenchmark(name.c_str(), [work](benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(work());
  })->Unit(benchmark::kMillisecond);
}

void add_reader_case(const std::filesystem::path& path) {
  benchmark::RegisterBenchmark(("read/" + path.filename().string()).c_str(), [path](benchmark::State& state) {
    const std::string bytes = read_whole(path);
    while (state.KeepRunning()) benchmark::DoNotOptimize(parse(bytes));
    state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(bytes.size()));
  })->Unit(benchmark::kMillisecond);
}

// A loaded profile, and its hottest function for the queries to ask about.
struct Loaded {
  explicit Loaded(const std::filesystem::path& path)
      : subject(std::make_shared<LoadedProfile>(parse(read_whole(path)))) {
    std::vector<FunctionId> functions = listed_functions(*view);
    sort_functions(functions, *view, "self");
    hottest = functions.at(0);
    view->paths();
  }

  Subject subject;
  std::shared_ptr<const View> view = std::make_shared<View>(subject, Scope{});
  FunctionId hottest;
};

void add_tree_cases(const std::string& name, const Loaded& loaded) {
  using Kind = TreeSpec::Kind;
  if (!loaded.subject.profile().graph.empty())
    add_case("solve/" + name, [&] { return solve_call_graph(loaded.subject.profile().graph); });
  add_case("paths/" + name, [&] { return View(loaded.subject, {}).paths().size(); });
  const std::map<std::string, TreeSpec> trees{{"calls", {}},
                                              {"lines", {.by_line = true}},
                                              {"inverted", {Kind::kInverted}},
                                              {"callers", {Kind::kCallers, loaded.hottest}},
                                              {"callees", {Kind::kCallees, loaded.hottest}}};
  for (const auto& entry : trees) {
    add_case("flame/" + entry.first + '/' + name, [&loaded, spec = entry.second] {
      Tree tree(*loaded.view, spec);
      return lay_out_flame(tree, {.pixels = 1400, .row_count = 60});
    });
  }
  const std::map<std::string, Filters> filters{{"only_mine", {.only_mine = true}},
                                               {"hide", {.hidden = {loaded.hottest}}},
                                               {"focus", {.focus = loaded.hottest}},
                                               {"recursion", {.collapse_recursion = true}}};
  for (const auto& entry : filters) {
    add_case("filter/" + entry.first + '/' + name, [&loaded, chosen = entry.second] {
      return View(loaded.subject, {{}, chosen}, loaded.view).paths().size();
    });
  }
}

void add_query_cases(const std::string& name, const Loaded& loaded) {
  const View& view = *loaded.view;
  const Symbols& symbols = view.symbols();
  add_case("function_totals/" + name, [&] { return View(loaded.subject, {}).functions().size(); });
  add_case("heaviest_paths/" + name, [&] {
    return find_heaviest_paths(view.paths(), Target::functions(symbols, {loaded.hottest}), 5);
  });
  add_case("callers/" + name, [&] { return sum_callers(view, loaded.hottest); });
  add_case("lines/" + name, [&] { return sum_lines(view, symbols.file(loaded.hottest)); });
  add_case("search/text/" + name, [&] { return Matches(symbols, {"solve"}).weigh(view.paths()); });
  add_case("search/regex/" + name, [&] {
    return Matches(symbols, {"^(get|load)_\\w+e$", true}).weigh(view.paths());
  });
  add_case("export/pstats/" + name, [&] { return export_pstats(view, [](std::string_view) {}); });
  add_case("diff/" + name, [&] {
    const Subject pair(loaded.subject.main(), loaded.subject.main());
    return View(pair, {{.comparing = Comparing::kAbsolute}}).functions().size();
  });
  const Profile& profile = loaded.subject.profile();
  if (!profile.has_timeline()) return;
  add_case("timeline/" + name, [&] {
    const auto [start, end] = timeline_extent(profile);
    TimelineTrack track(start, end, 1400);
    for (const Thread& thread : profile.threads) track.add(profile, thread);
    return track.finish().size();
  });
}

}  // namespace
}  // namespace truestack

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 2) throw std::runtime_error("Usage: engine_bench FOLDER [--benchmark_filter=...]");
  const std::filesystem::path folder = argv[1];
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    truestack::add_reader_case(entry.path());
  std::map<std::string, truestack::Loaded> profiles;
  for (const std::string name : {"sampled", "pstats"}) {
    const truestack::Loaded& loaded = profiles.try_emplace(name, folder / name).first->second;
    truestack::add_tree_cases(name, loaded);
    truestack::add_query_cases(name, loaded);
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
