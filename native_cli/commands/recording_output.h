#pragma once

#include <string>

// What `profcli record` needs from the commands that read.
namespace truestack {

// Throws if this build cannot write a file with such an ending.
void check_output_name(const std::string& path);
void convert_recording(const std::string& profrec_path, const std::string& output, bool lines, bool threads);
// Its warnings, running against waiting, and the hottest functions, for standard error.
std::string summarize_recording(const std::string& profrec_path);

}  // namespace truestack
