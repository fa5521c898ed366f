#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpython/layout.h"

namespace truestack {

// Reads Python objects in the target. Any address may be wrong, and every length is capped.
class Objects {
 public:
  struct Item {
    Address key;
    Address value;
  };

  Objects(Snapshot& memory, const Layout& layout) : memory_(memory), layout_(layout) {}

  // As UTF-8, cut at kLongestString characters. `text` is reused to spare an allocation.
  bool read_string(Address string, std::string& text) const;
  bool read_bytes(Address bytes, std::string& data) const;
  std::optional<uint64_t> read_unsigned(Address number) const;
  bool has_type(Address object, std::string_view name) const;

  std::vector<Item> dict_items(Address dict) const;
  // These give 0 for what is not there.
  Address dict_value(Address dict, std::string_view key) const;
  Address module_global(Address module, std::string_view name) const;
  Address instance_attribute(Address instance, std::string_view name) const;

  static constexpr int64_t kLongestString = 1024;

 private:
  std::vector<Item> items_of(Address keys, Address values) const;
  Address value_among(const std::vector<Item>& items, std::string_view key) const;

  Snapshot& memory_;
  const Layout& layout_;
};

}  // namespace truestack
