#pragma once

#include <memory>

#include "formats/reader.h"
#include "model/profile_builder.h"

namespace truestack {

// Reads speedscope, trace event, pyinstrument and Scalene files, telling them apart by their keys.
std::unique_ptr<Reader> make_json_reader(ProfileBuilder& builder);

}  // namespace truestack
