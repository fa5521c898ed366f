#pragma once

#include "base/byte_sink.h"
#include "model/call_graph.h"
#include "model/symbols.h"

namespace truestack {

// Writes a call graph as cProfile would, in a marshal format that every Python 3 reads.
void write_pstats(const CallGraph& graph, const Symbols& symbols, const ByteSink& sink);

}  // namespace truestack
