#pragma once

#include <string>
#include <string_view>

#include "os/file.h"

namespace truestack {

// A file that appears whole or not at all: an earlier one at the path stays until `commit`.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;     // where a symbolic link at the path leads
  std::string temporary_;  // empty for a pipe or a device, which is written to directly
  File file_;
};

}  // namespace truestack
