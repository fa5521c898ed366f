#include "formats/pstats/call_counts.h"

#include <map>
#include <tuple>

#include "base/error.h"
#include "base/text.h"
#include "formats/pstats/pstats_reader.h"
#include "formats/window_feeder.h"

namespace truestack {
namespace {

Profile read_whole_pstats(std::string_view bytes) {
  ProfileBuilder builder;
  WindowFeeder feeder;
  feeder.pending() = bytes;
  feeder.finish(*make_pstats_reader(builder));
  return builder.finish();
}

// cProfile has a function's plain name, and the sampler its qualified one.
auto counting_key(const Symbols& symbols, FunctionId function) {
  std::string_view name = symbols.name(function);
  if (symbols[function].file) name.remove_prefix(name.rfind('.') + 1);
  return std::tuple(symbols.file(function), symbols[function].first_line, name);
}

}  // namespace

void add_call_counts(std::string_view pstats, ProfileBuilder& builder) {
  Profile counted;
  try {
    counted = read_whole_pstats(pstats);
  } catch (const Error& error) {
    return builder.add_warning(concat("The call counts are left out. ", error.what()));
  }
  Symbols& symbols = builder.profile.symbols;
  // Where several sampled functions share a key, cProfile kept the count of just one of them: none gets it.
  std::map<decltype(counting_key(symbols, {})), FunctionId> sampled;
  for (size_t row = 0; row < symbols.function_count(); ++row) {
    const auto [known, added] = sampled.try_emplace(counting_key(symbols, FunctionId(row)), FunctionId(row));
    if (!added) known->second = {};
  }
  std::vector<FunctionId> same(counted.symbols.function_count());
  for (const auto& [function, tally] : counted.graph.entries) {
    const auto known = sampled.find(counting_key(counted.symbols, function));
    same[function.index] =
        known != sampled.end() ? known->second : symbols.import_function(counted.symbols, function);
    if (same[function.index])
      builder.counts.add(CallGraph::Entry{same[function.index], {tally.calls, tally.primitive_calls}});
  }
  for (const auto& [caller, callee, tally, samples] : counted.graph.edges) {
    if (!same[caller.index] || !same[callee.index]) continue;
    builder.counts.add(
        CallGraph::Edge{same[caller.index], same[callee.index], {tally.calls, tally.primitive_calls}});
  }
}

}  // namespace truestack
