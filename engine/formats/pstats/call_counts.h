#pragma once

#include <string_view>

#include "model/profile_builder.h"

namespace truestack {

// Adds the call counts of a cProfile file to the functions that were sampled in the same run.
void add_call_counts(std::string_view pstats, ProfileBuilder& builder);

}  // namespace truestack
