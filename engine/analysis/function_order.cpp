#include "analysis/function_order.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/error.h"
#include "base/merge_sort.h"
#include "base/text.h"

namespace truestack {
namespace {

double sort_value(const FunctionTotal& sum, const CallTally* counted, std::string_view key) {
  if (key == "self") return sum.self.weight;
  if (key == "total") return sum.total.weight;
  if (key == "waiting") return sum.total.waiting;
  if (key == "calls") return static_cast<double>(counted ? counted->calls : kUnknownCount);
  if (key == "perCall") return total_per_call(sum, counted).value_or(-1);
  if (key == "selfChange") return std::abs(sum.self.weight - sum.self.before);
  if (key == "totalChange") return std::abs(sum.total.weight - sum.total.before);
  if (key == "name") return 0;
  throw Error(concat("Functions cannot be sorted by '", key, "'."));
}

}  // namespace

std::optional<double> total_per_call(const FunctionTotal& sum, const CallTally* counted) {
  if (!counted || counted->calls <= 0) return std::nullopt;
  return sum.total.weight /
         static_cast<double>(counted->primitive_calls > 0 ? counted->primitive_calls : counted->calls);
}

std::vector<FunctionId> listed_functions(const View& view) {
  std::vector<FunctionId> ids;
  for (size_t row = 0; row < view.functions().size(); ++row) {
    if (view.functions()[row].listed) ids.emplace_back(row);
  }
  return ids;
}

void sort_functions(std::vector<FunctionId>& functions, const View& view, std::string_view key) {
  const Symbols& symbols = view.symbols();
  const GraphFacts* counts = view.function_calls();
  std::vector<std::pair<double, double>> values(symbols.function_count());
  for (const FunctionId id : functions) {
    const FunctionTotal& sum = view.functions()[id.index];
    values[id.index] = {sort_value(sum, counts ? (*counts)[id].tally : nullptr, key),
                        key == "name" ? 0 : std::abs(sum.total.weight - sum.total.before)};
  }
  const auto spelling = [&](FunctionId id) {
    return std::tuple(symbols.name(id), symbols.file(id), symbols[id].first_line, id);
  };
  merge_sort(functions.begin(), functions.end(), [&](FunctionId a, FunctionId b) {
    return values[a.index] != values[b.index] ? values[a.index] > values[b.index] : spelling(a) < spelling(b);
  });
  if (key == "name") std::reverse(functions.begin(), functions.end());
}

}  // namespace truestack
