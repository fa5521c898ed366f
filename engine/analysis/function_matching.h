#pragma once

#include <string_view>
#include <vector>

#include "model/symbols.h"

namespace truestack {

// The distinct files of a table's functions.
std::vector<std::string_view> files_of(const Symbols& symbols);

// For each function before, the same one after, though its line or its install path moved; or no id.
std::vector<FunctionId> match_functions(const Symbols& before, const Symbols& after);

// Functions of exactly this name; or, if there is none, of this name in any class.
std::vector<FunctionId> functions_named(const Symbols& symbols, std::string_view name);

}  // namespace truestack
