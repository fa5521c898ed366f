#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "analysis/graph/components.h"
#include "model/call_graph.h"

namespace truestack::graph {

// The calls that a function got from one caller, or from outside the profile. In its callee's table an arc is
// a row, which sums to onward(); in its caller's table it is a column, which sums to `total`.
struct Arc {
  Index caller = kNoIndex;  // none: from outside
  Index callee = kNoIndex;
  int64_t calls = kUnknownCount;
  int64_t primitive_calls = kUnknownCount;
  double self = 0;        // a function's arcs add up to its self time
  double total = 0;       // if `timed`, no path that ends in this arc took longer
  bool timed = true;      // otherwise both times are guesses
  bool measured = false;  // timed, and never inside itself: `total` is the sum over all of its calls
  bool is_piece = false;  // one of several arcs between the same two functions

  double onward() const { return std::max(0.0, total - self); }
};

struct Vertex {
  FunctionId function;
  CallTally tally;
  Indices in;
  Indices out;
  Index callees = 0;  // `out` can hold several arcs to one callee
  bool on_cycle = false;
  bool inconsistent = false;  // its own figures and those of its callers' edges disagree

  bool is_recursive() const { return on_cycle && (tally.calls < 0 || tally.calls != tally.primitive_calls); }
};

// A call graph made ready for arithmetic: every call has an arc, and every vertex can be reached from
// outside.
struct ArcGraph {
  std::vector<Vertex> vertices;
  std::vector<Arc> arcs;
  Components components;
  bool adds_up = false;        // every sum that can be checked is right to the nanosecond
  bool mixed_threads = false;  // then no edge can be believed

  Index add(const Arc& arc);
};

ArcGraph make_arc_graph(const CallGraph& graph);

// How far a sum of this many terms can be off when each was rounded to a whole nanosecond.
inline double rounding_slack(size_t terms) { return static_cast<double>(terms) + 1; }

}  // namespace truestack::graph
