#pragma once

#include <string>
#include <vector>

#include "base/string_pool.h"
#include "formats/json/json_cursor.h"

namespace truestack {

// The parts of a Scalene file that we use, as the file has them.
struct ScaleneFile {
  struct Frame {
    StringId name;
    StringId file;
    int32_t line = 0;
  };
  struct Stack {
    std::vector<Frame> frames;
    double weight = 0;
  };
  // A line's figures. In the list of functions, `text` is the function's name.
  struct Line {
    std::string text;
    int32_t number = 0;
    int32_t function_end = 0;
    double cpu_percent = 0;
    double gpu_percent = 0;
    double allocated_mib = 0;
  };
  struct Source {
    StringId path;
    std::vector<Line> lines;
    std::vector<Line> functions;
  };

  StringPool texts;
  double elapsed_seconds = 0;
  std::vector<Source> sources;
  std::vector<Stack> cpu_stacks;       // shares of the whole run
  std::vector<Stack> combined_stacks;  // hits, with native frames
  std::vector<Stack> memory_stacks;    // MiB
  size_t bytes = 0;

  Stack read_stack(JsonCursor& json);
  Line read_line(JsonCursor& json);

 private:
  Frame read_frame(JsonCursor& json);
};

}  // namespace truestack
