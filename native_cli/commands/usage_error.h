#pragma once

#include "base/error.h"

namespace truestack {

// The command was called wrongly: exit status 2, where any other Error gives 1.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace truestack
