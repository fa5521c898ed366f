#pragma once

#include <string>

#include "commands/command_catalog.h"

namespace truestack {

// A script that teaches a shell the commands, their flags and their values.
std::string bash_completion(const Catalog& catalog);
std::string zsh_completion(const Catalog& catalog);
std::string fish_completion(const Catalog& catalog);

}  // namespace truestack
