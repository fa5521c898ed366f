#pragma once

#include <string_view>

namespace truestack {

// The script of a saved page. It is empty in a build without Emscripten.
std::string_view embedded_viewer();

}  // namespace truestack
