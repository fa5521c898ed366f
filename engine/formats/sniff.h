#pragma once

#include <memory>
#include <string_view>

#include "formats/reader.h"
#include "model/profile_builder.h"

namespace truestack {

constexpr size_t kSniffBytes = 4096;

// The reader for a file that starts like this. Throws for what is known to be no profile.
std::unique_ptr<Reader> reader_for(std::string_view head, ProfileBuilder& builder);

// Throws the error for input that is no profile. `what` completes "This is ...".
[[noreturn]] void refuse_unknown_format(std::string_view what);

}  // namespace truestack
