#pragma once

#include <string_view>
#include <vector>

#include "model/symbols.h"

namespace truestack {

// What can be told about a function from its name and file alone.
struct FunctionTraits {
  std::string_view package;
  bool library = false;
  // It is known for blocking. That is no proof that a given sample was waiting in it.
  bool likely_wait = false;
};

std::vector<FunctionTraits> classify_functions(const Symbols& symbols, bool infer_waits);

}  // namespace truestack
