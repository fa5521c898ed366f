#include "commands/command_line.h"

int main(int argc, char** argv) { return truestack::run_command_line(argc, argv); }
