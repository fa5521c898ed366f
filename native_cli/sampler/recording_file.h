#pragma once

#include <string>
#include <string_view>

#include "os/file.h"

namespace truestack {

// The .profrec file being written. It takes its name with the first bytes, so that a killed run leaves its
// data there. An earlier file of that name is kept aside until finish(), and put back if that never comes.
class RecordingFile {
 public:
  // Throws if the file could not be written.
  explicit RecordingFile(const std::string& path);
  RecordingFile(const RecordingFile&) = delete;
  ~RecordingFile();

  // Throws, naming the cause and where the data so far is.
  void append(std::string_view bytes);
  void finish();
  // False of a pipe or a device.
  bool can_be_read_back() const { return !draft_path_.empty(); }

 private:
  void take_name();
  void put_earlier_file_back();
  [[noreturn]] void fail_to_write(int cause);

  std::string path_;
  std::string draft_path_;    // its name until the first bytes
  std::string earlier_path_;  // while an earlier file is kept aside
  File file_;
  bool has_name_ = false;
};

// Throws unless a file could be made, or replaced, at `path`.
void check_writable(const std::string& path);

// `path` with something of this run's own, then `ending`.
std::string side_file_path(const std::string& path, std::string_view ending);

}  // namespace truestack
