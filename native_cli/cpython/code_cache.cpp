#include "cpython/code_cache.h"

#include <algorithm>

#include "cpython/objects.h"

namespace truestack {
namespace {

constexpr size_t kCodeCacheBudget = 2 << 20;
// Even one walk may not take more, however many huge objects the target offers.
constexpr size_t kCodeCacheLimit = 64 << 20;

}  // namespace

void CodeCache::begin_walk() {
  ++walk_;
  if (bytes_held_ <= kCodeCacheBudget) return;
  entries_.clear();
  bytes_held_ = 0;
}

bool CodeCache::is_code(Snapshot& memory, const Layout& layout, Address address) {
  const Address type = layout.object_type.of(memory, address);
  if (type != code_type_ && Objects(memory, layout).has_type(address, "code")) code_type_ = type;
  return type != 0 && type == code_type_;
}

bool CodeCache::read_contents(Snapshot& memory, const Layout& layout, Address address) {
  const Objects objects(memory, layout);
  const size_t failures = memory.failures();
  return objects.read_string(layout.code_name.of(memory, address), name_) &&
         objects.read_string(layout.code_file.of(memory, address), file_) &&
         objects.read_bytes(layout.code_lines.of(memory, address), lines_) && memory.failures() == failures;
}

const Code* CodeCache::find(Snapshot& memory, const Layout& layout, Address address) {
  const auto found = entries_.find(address);
  Entry* entry = found == entries_.end() ? nullptr : &found->second;
  if (entry != nullptr && entry->checked_in_walk == walk_) return &entry->code;

  Fingerprint fingerprint{};
  const int32_t start = layout.code_first_constant_field.at;
  const size_t size = std::min<size_t>(layout.code_lines.at + 8 - start, fingerprint.size());
  if (!is_code(memory, layout, address) || !memory.read(address + start, fingerprint.data(), size)) {
    return nullptr;
  }
  bool same = entry != nullptr && entry->fingerprint == fingerprint;
  if (!same || !layout.code_has_serial_number) {
    // A new function of the same shape tends to get the old one's addresses for its strings as well.
    if (bytes_held_ > kCodeCacheLimit || !read_contents(memory, layout, address)) return nullptr;
    same = same && entry->code.name == name_ && entry->code.file == file_ &&
           entry->lines_hash == std::hash<std::string>{}(lines_);
  }
  if (!same) {
    const int32_t first_line = std::max(layout.code_first_line.of(memory, address), 0);
    entry = &entries_[address];
    entry->code = {.name = name_,
                   .file = file_,
                   .first_line = first_line,
                   .lines = LineTable(layout.line_format, lines_, first_line),
                   .is_internal = name_ == "__init__" && file_ == name_};
    entry->fingerprint = fingerprint;
    entry->lines_hash = std::hash<std::string>{}(lines_);
    bytes_held_ += sizeof(Entry) + name_.size() + file_.size() + entry->code.lines.memory_size();
  }
  entry->checked_in_walk = walk_;
  return &entry->code;
}

}  // namespace truestack
