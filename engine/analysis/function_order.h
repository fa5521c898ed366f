#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/view.h"

namespace truestack {

// A total counts only outermost calls, so it is divided by those, as pstats does.
std::optional<double> total_per_call(const FunctionTotal& sum, const CallTally* counted);

// The view's functions that have weight or calls.
std::vector<FunctionId> listed_functions(const View& view);

// Sorts by self, total, waiting, calls, perCall, name, selfChange or totalChange, the largest first.
// Ties go by weight and then by name, so the order does not depend on how the file was laid out.
void sort_functions(std::vector<FunctionId>& functions, const View& view, std::string_view key);

}  // namespace truestack
