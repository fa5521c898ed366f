#pragma once

namespace truestack {

// Parses the arguments, runs the command, and returns the exit status.
int run_command_line(int argc, char** argv);

}  // namespace truestack
