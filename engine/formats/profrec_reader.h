#pragma once

#include <memory>

#include "formats/reader.h"
#include "model/profile_builder.h"

namespace truestack {

// Reads our own recordings, up to the first damage.
std::unique_ptr<Reader> make_profrec_reader(ProfileBuilder& builder);

}  // namespace truestack
