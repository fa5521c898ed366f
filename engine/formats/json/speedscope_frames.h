#pragma once

#include <string>
#include <vector>

#include "formats/json/json_cursor.h"
#include "model/profile_builder.h"

namespace truestack {

// A speedscope file's frame table. It often comes last, so the stacks are first built from frame numbers.
class SpeedscopeFrames {
 public:
  void read_frame(JsonCursor& json);
  bool empty() const { return frames_.empty(); }
  size_t bytes_held() const { return texts_.bytes() + frames_.capacity() * sizeof(Entry); }
  // Turns the frame numbers in the builder's stacks into frames.
  void resolve(ProfileBuilder& builder, std::string_view exporter) const;

 private:
  struct Entry {
    StringId name;
    StringId file;
    int32_t line = 0;
    int32_t first_line = -1;  // our own key, written beside executing lines
  };

  bool one_line_per_function() const;
  std::vector<FrameId> define_frames(ProfileBuilder& builder, std::string_view exporter) const;

  StringPool texts_;
  std::vector<Entry> frames_;
};

}  // namespace truestack
