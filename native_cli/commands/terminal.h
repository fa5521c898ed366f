#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

namespace truestack {

// Text from a profile or a process, made harmless for a terminal.
std::string printable(std::string_view text);
// The terminal columns that printable text takes.
size_t display_width(std::string_view text);

enum class Tone { kPlain, kBold, kDim, kRed, kBlue, kYellow };
// With colour codes, if the stream is a terminal that wants them.
std::string toned(std::string_view text, Tone tone, std::FILE* stream = stdout);

// Writes to standard output. Throws if that fails, as on a full disk.
void print_result(std::string_view text);
void flush_results();
// A line on standard error that starts with "warning: ", "note: " or "error: ".
void print_warning(std::string_view text);
void print_note(std::string_view text);
void print_error(std::string_view text);

}  // namespace truestack
