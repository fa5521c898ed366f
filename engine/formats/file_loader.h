#pragma once

#include <memory>
#include <optional>
#include <string>

#include "formats/wide_text.h"
#include "formats/window_feeder.h"
#include "model/profile_builder.h"

namespace truestack {

// Turns the bytes of one file, in any format and in chunks of any size, into a Profile.
class FileLoader {
 public:
  explicit FileLoader(std::string_view name, bool keep_order = true);
  FileLoader(const FileLoader&) = delete;

  // The host unpacks gzip. `stored_bytes` is how much of the file as stored it has used so far.
  void push(std::string_view bytes, uint64_t stored_bytes = UINT64_MAX);
  // `damage` says why the bytes stopped early, if they did.
  Profile finish(std::string_view damage = {});
  const std::string& name() const { return name_; }

 private:
  void check_packing(uint64_t stored_bytes) const;
  void choose_reader(bool last);

  std::string name_;
  ProfileBuilder builder_;
  WindowFeeder feeder_;
  bool encoding_known_ = false;
  std::optional<WideTextDecoder> decoder_;
  std::unique_ptr<Reader> reader_;
  uint64_t bytes_pushed_ = 0;
  uint64_t bytes_at_last_check_ = 0;
};

}  // namespace truestack
