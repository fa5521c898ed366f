#include "model/call_graph_builder.h"

#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace truestack {
namespace {

int64_t sum_of_counts(int64_t a, int64_t b) {
  return a < 0 || b < 0 || a > INT64_MAX - b ? kUnknownCount : a + b;
}
double sum_of_times(double a, double b) { return a < 0 || b < 0 ? kUnknownTime : a + b; }

void add_tally(CallTally& sum, const CallTally& term) {
  sum = {sum_of_counts(sum.calls, term.calls), sum_of_counts(sum.primitive_calls, term.primitive_calls),
         sum_of_times(sum.self, term.self), sum_of_times(sum.total, term.total)};
}

}  // namespace

void CallGraphBuilder::add(const CallGraph::Entry& entry) {
  const uint32_t row = entries_.intern(entry.function.index);
  if (row == graph_.entries.size()) {
    graph_.entries.push_back(entry);
  } else {
    add_tally(graph_.entries[row].tally, entry.tally);
  }
}

void CallGraphBuilder::add(const CallGraph::Edge& edge) {
  const uint32_t row = edges_.intern(pair_key(edge.caller.index, edge.callee.index));
  if (row < graph_.edges.size()) {
    add_tally(graph_.edges[row].tally, edge.tally);
    graph_.edges[row].samples = sum_of_counts(graph_.edges[row].samples, edge.samples);
    return;
  }
  if (row >= limits::kGraphEdges) {
    throw Error(concat("The call graph has more than the limit of ", with_commas(limits::kGraphEdges),
                       " caller-callee pairs. Profile a smaller part of the program."));
  }
  graph_.edges.push_back(edge);
}

size_t CallGraphBuilder::bytes() const {
  return graph_.entries.capacity() * sizeof(CallGraph::Entry) +
         graph_.edges.capacity() * sizeof(CallGraph::Edge) + entries_.bytes() + edges_.bytes();
}

CallGraph CallGraphBuilder::finish() {
  for (const CallGraph::Edge& edge : graph_.edges) {
    for (const FunctionId end : {edge.caller, edge.callee}) {
      if (!has(end)) add(CallGraph::Entry{end, {kUnknownCount, kUnknownCount, 0, 0}});
    }
  }
  return std::exchange(*this, {}).graph_;
}

}  // namespace truestack
