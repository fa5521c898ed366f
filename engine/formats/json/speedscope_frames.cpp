#include "formats/json/speedscope_frames.h"

#include <utility>

#include "formats/frame_spelling.h"

namespace truestack {

void SpeedscopeFrames::read_frame(JsonCursor& json) {
  Entry entry;
  std::string scratch;
  json.object([&](std::string_view key) {
    if ((key == "name" || key == "file") && json.peek() == '"') {
      (key == "name" ? entry.name : entry.file) = texts_.intern(json.string(scratch));
    } else if (key == "line" || key == "firstLine") {
      (key == "line" ? entry.line : entry.first_line) = to_line(json.integer_if_any().value_or(0));
    } else {
      json.skip();
    }
  });
  frames_.push_back(entry);
}

bool SpeedscopeFrames::one_line_per_function() const {
  KeyIndex functions;
  std::vector<int32_t> lines;
  for (const Entry& entry : frames_) {
    const uint32_t function = functions.intern(pair_key(entry.name.index, entry.file.index));
    if (function == lines.size()) lines.push_back(entry.line);
    if (lines[function] != entry.line) return false;
  }
  return true;
}

std::vector<FrameId> SpeedscopeFrames::define_frames(ProfileBuilder& builder,
                                                     std::string_view exporter) const {
  // The format does not say whether `line` is a function's first line or the executing one. Known writers do
  // one or the other. Otherwise several lines in one function must be executing ones, and a single one is
  // taken as both.
  const bool only_first = exporter.starts_with("pyinstrument") || exporter.starts_with("truestack");
  const bool is_first = only_first || (!exporter.starts_with("py-spy") && one_line_per_function());
  std::vector<FrameId> ids;
  ids.reserve(frames_.size() + 1);
  for (const auto& [name, file, line, first_line] : frames_) {
    // Neither is a function: pyinstrument's name for the parent's self time, and py-spy's for the thread.
    if (texts_[file].empty() && (texts_[name] == "[self]" || split_py_spy_thread(texts_[name]))) {
      ids.emplace_back();
      continue;
    }
    const bool has_both = first_line >= 0;
    const FunctionId function =
        builder.add_function(texts_[name], texts_[file], has_both ? first_line : (is_first ? line : 0));
    ids.push_back(builder.add_frame(function, only_first && !has_both ? 0 : line));
  }
  return ids;
}

void SpeedscopeFrames::resolve(ProfileBuilder& builder, std::string_view exporter) const {
  std::vector<FrameId> ids = define_frames(builder, exporter);
  StackTable& stacks = builder.profile.stacks;
  if (const size_t unknown = stacks.clamp_frames(FrameId(ids.size()))) {
    builder.damage.add(Damage::kUnknownFrame, {}, unknown);
    ids.push_back(builder.add_frame(builder.add_function("[unknown frame]")));
  }
  std::vector<uint8_t> taken(builder.profile.symbols.frame_count());
  const bool one_to_one = std::all_of(
      ids.begin(), ids.end(), [&](FrameId id) { return id && std::exchange(taken[id.index], 1) == 0; });
  if (one_to_one && !builder.damage.has(Damage::kUnknownFrame)) return stacks.renumber_frames(ids);

  const StackTable numbered = std::exchange(stacks, {});
  const std::vector<StackId> moved = stacks.import_all(numbered, ids);
  for (Thread& thread : builder.profile.threads) {
    for (size_t sample = 0; sample < thread.stacks.size(); ++sample) {
      if (StackId& stack = thread.stacks[sample]) stack = moved[stack.index];
    }
  }
}

}  // namespace truestack
