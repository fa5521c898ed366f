#pragma once

#include <string>

#include "commands/command_catalog.h"

namespace truestack {

// The man page, in roff.
std::string manual_page(const Catalog& catalog);

}  // namespace truestack
