#pragma once

#include <functional>
#include <string_view>

namespace truestack {

// Where a writer's output goes, piece by piece. The bytes are valid only during the call.
using ByteSink = std::function<void(std::string_view)>;

}  // namespace truestack
