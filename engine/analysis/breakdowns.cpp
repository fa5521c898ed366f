#include "analysis/breakdowns.h"

#include <algorithm>

#include "base/merge_sort.h"

namespace truestack {
namespace {

// True once for each subtree: not for a row inside the last one that it was true for.
bool enters(uint32_t& open_until, const PathTree& paths, uint32_t row) {
  if (row < open_until) return false;
  open_until = paths.end[row];
  return true;
}

void copy_counts(const CallTally* counted, CallTally& tally) {
  tally.calls = counted ? counted->calls : kUnknownCount;
  tally.primitive_calls =
      counted ? (counted->primitive_calls < 0 ? counted->calls : counted->primitive_calls) : kUnknownCount;
}

}  // namespace

std::map<int32_t, LineTotal> sum_lines(const View& view, std::string_view file) {
  const Symbols& symbols = view.symbols();
  const PathTree& paths = view.paths();
  const StringId file_id = symbols.find_string(file);
  struct Sum {
    LineTotal line;
    uint32_t open_until = 0;
  };
  std::map<int32_t, Sum> sums;
  std::vector<Sum*> sum_of_frame(symbols.frame_count());
  for (size_t row = 0; row < sum_of_frame.size() && file_id; ++row) {
    const Frame& frame = symbols[FrameId(row)];
    if (frame.line > 0 && symbols[frame.function].file == file_id) sum_of_frame[row] = &sums[frame.line];
  }
  for (uint32_t row = 1; row < paths.size(); ++row) {
    Sum* sum = sum_of_frame[paths.frame[row].index];
    if (!sum) continue;
    sum->line.self += paths.self.weight(row);
    if (enters(sum->open_until, paths, row)) sum->line.total += paths.total[row];
  }
  std::map<int32_t, LineTotal> lines;
  for (const auto& [number, sum] : sums) {
    if (sum.line.total.weight > 0) lines[number] = sum.line;
  }
  return lines;
}

std::vector<CallerTotal> sum_callers(const View& view, FunctionId function) {
  const PathTree& paths = view.paths();
  std::vector<CallerTotal> callers;
  std::vector<uint32_t> open_until;
  KeyIndex index;
  const auto row_of = [&](FunctionId caller) {
    const uint32_t row = index.intern(caller.index);
    if (row == callers.size()) callers.push_back({caller});
    open_until.resize(callers.size());
    return row;
  };
  for (uint32_t row = 1; row < paths.size(); ++row) {
    if (paths.function[row] != function || paths.parent[row] == 0) continue;
    const uint32_t at = row_of(paths.function[paths.parent[row]]);
    if (enters(open_until[at], paths, row)) callers[at].total += paths.total.weight(row);
    callers[at].estimated |= paths.estimated(row);
  }
  if (const GraphFacts* counts = view.edge_calls()) {
    for (const CallGraph::Edge* edge : (*counts)[function].callers)
      callers[row_of(edge->caller)].calls = counts->calls(edge->caller, function);
  }
  if (const GraphFacts* graph = view.whole_graph()) {
    for (const CallGraph::Edge* edge : (*graph)[function].callers) {
      CallerTotal& caller = callers[row_of(edge->caller)];
      if (edge->tally.total < 0 || edge->tally.total > (*graph)[function].total + 1) continue;
      caller.total = edge->tally.total;
      caller.estimated = (*graph)[function].total_is_upper_bound;
    }
    std::erase_if(callers, [&](const CallerTotal& caller) { return !graph->edge(caller.caller, function); });
  }
  merge_sort(callers.begin(), callers.end(),
             [](const CallerTotal& a, const CallerTotal& b) { return a.total > b.total; });
  return callers;
}

CallGraph reduce_to_call_graph(const View& view) {
  const PathTree& paths = view.paths();
  const GraphFacts* counts = view.edge_calls();
  const std::vector<FunctionTotal>& functions = view.functions();
  CallGraph graph;
  KeyIndex edges;
  std::vector<uint32_t> open_until;
  const auto edge_row = [&](FunctionId caller, FunctionId callee) {
    const uint32_t row = edges.intern(pair_key(caller.index, callee.index));
    if (row < graph.edges.size()) return row;
    copy_counts(counts ? counts->edge(caller, callee) : nullptr,
                graph.edges.emplace_back(CallGraph::Edge{caller, callee}).tally);
    open_until.push_back(0);
    return row;
  };
  for (uint32_t row = 1; row < paths.size(); ++row) {
    const FunctionId caller = paths.function[paths.parent[row]];
    const FunctionId callee = paths.function[row];
    if (!caller || !functions[caller.index].listed || !functions[callee.index].listed) continue;
    const uint32_t at = edge_row(caller, callee);
    graph.edges[at].tally.self += paths.self.weight(row);
    if (enters(open_until[at], paths, row)) graph.edges[at].tally.total += paths.total.weight(row);
  }
  for (size_t row = 0; row < functions.size(); ++row) {
    if (!functions[row].listed) continue;
    const FunctionId id(row);
    graph.entries.push_back({id, {.self = functions[row].self.weight, .total = functions[row].total.weight}});
    copy_counts(counts ? (*counts)[id].tally : nullptr, graph.entries.back().tally);
    if (!counts) continue;
    for (const CallGraph::Edge* edge : (*counts)[id].callers) {
      if (functions[edge->caller.index].listed) edge_row(edge->caller, id);
    }
  }
  return graph;
}

double exact_share(const PathTree& paths) {
  if (paths.evidence.empty() || paths.total[0].extent() == 0) return 1;
  double estimated = 0;
  for (uint32_t row = 1; row < paths.size(); ++row) {
    if (paths.estimated(row)) estimated += paths.self[row].extent();
  }
  return std::max(0.0, 1 - estimated / paths.total[0].extent());
}

}  // namespace truestack
