#pragma once

#include <string>

#include "api/document.h"

namespace truestack {

// Pushes one file into the load that has begun, unpacking gzip. "-" is standard input.
// A read that takes long shows its progress on a terminal.
void push_file(Document& document, const std::string& path);

}  // namespace truestack
