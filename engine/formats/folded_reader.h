#pragma once

#include <memory>

#include "formats/reader.h"
#include "model/profile_builder.h"

namespace truestack {

// Reads "frame;frame;frame weight" lines: plain, or from py-spy, Austin or Python's own sampler.
std::unique_ptr<Reader> make_folded_reader(ProfileBuilder& builder, char line_end);

}  // namespace truestack
