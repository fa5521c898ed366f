#pragma once

#include <stdexcept>

namespace truestack {

// A failure to show to the user. The message names the cause, its position if it has one, and the fix.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace truestack
