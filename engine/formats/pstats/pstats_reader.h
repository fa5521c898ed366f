#pragma once

#include <memory>

#include "formats/reader.h"
#include "model/profile_builder.h"

namespace truestack {

// Reads what cProfile, profile, yappi, pyinstrument and Python's sampler save, as a call graph.
std::unique_ptr<Reader> make_pstats_reader(ProfileBuilder& builder);

}  // namespace truestack
