#pragma once

#include <memory>

#include "base/byte_sink.h"
#include "formats/reader.h"
#include "model/profile_builder.h"

// A saved page is one HTML file with the viewer's script, and the profile as base64 of a .profrec file.
namespace truestack {

bool looks_like_html(std::string_view text);
std::unique_ptr<Reader> make_saved_page_reader(ProfileBuilder& builder);
void write_saved_page(const Profile& profile, std::string_view title, Metric first_metric,
                      std::string_view viewer_script, const ByteSink& sink);

}  // namespace truestack
