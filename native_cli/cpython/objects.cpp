#include "cpython/objects.h"

#include <algorithm>
#include <array>

namespace truestack {
namespace {

constexpr int64_t kLongestBytesObject = 4 << 20;
constexpr uint64_t kMostDictItems = 1 << 16;

void append_python_character(std::string& text, uint32_t point) {
  // Python spells the bytes of a file name that is not UTF-8 as lone surrogates.
  if (point > 0x10FFFF || (point >= 0xD800 && point < 0xE000)) point = 0xFFFD;
  if (point < 0x80) {
    text += static_cast<char>(point);
    return;
  }
  const int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80 >> following | point >> 6 * following);
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (point >> 6 * i & 63));
}

// The entries of a PyDictKeysObject, whose struct is in no header before 3.11.
struct DictEntries {
  Address first_key;  // each value follows its key
  uint64_t stride;
  uint64_t count;
};

DictEntries locate_dict_entries(Snapshot& memory, const Layout& layout, Address keys) {
  if (layout.dict_keys_have_kinds) {
    const Address entries = keys + 32 + (Address{1} << (memory.get<uint8_t>(keys + 9) & 63));
    const bool has_hashes = memory.get<uint8_t>(keys + 10) == 0;
    return {entries + (has_hashes ? 8 : 0), has_hashes ? 24U : 16U, memory.get<uint64_t>(keys + 24)};
  }
  const auto slots = memory.get<uint64_t>(keys + 8);
  const uint64_t slot_size = slots <= 0xFF ? 1 : slots <= 0xFFFF ? 2 : 4;
  return {keys + 40 + slots * slot_size + 8, 24, memory.get<uint64_t>(keys + 32)};
}

}  // namespace

bool Objects::read_string(Address string, std::string& text) const {
  const uint32_t state = layout_.string_state.of(memory_, string) >> layout_.string_kind_shift;
  const uint32_t width = state & 7;
  const bool compact = (state & 8) != 0;
  const bool ascii = (state & 16) != 0;
  const int64_t length = std::min(layout_.string_length.of(memory_, string), kLongestString);
  if (length < 0 || (width != 1 && width != 2 && width != 4)) return false;

  Address data = string + (compact && ascii ? layout_.string_ascii_data : layout_.string_wide_data).at;
  if (!compact) data = memory_.get<Address>(data);
  if (ascii) {
    text.resize(length);
    return memory_.read(data, text.data(), length) &&
           std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
  }
  text.clear();
  for (int64_t i = 0; i < length; ++i) {
    uint32_t point = 0;
    if (!memory_.read(data + i * width, &point, width)) return false;
    append_python_character(text, point);
  }
  return true;
}

bool Objects::read_bytes(Address bytes, std::string& data) const {
  const int64_t length = std::min(layout_.object_length.of(memory_, bytes), kLongestBytesObject);
  if (length < 0) return false;
  data.resize(length);
  return memory_.read(bytes + layout_.bytes_data.at, data.data(), length);
}

std::optional<uint64_t> Objects::read_unsigned(Address number) const {
  constexpr int kDigitBits = 30;
  const int64_t digits = layout_.object_length.of(memory_, number) >> (layout_.int_length_is_tagged ? 3 : 0);
  if (digits < 0 || digits > 3) return std::nullopt;
  uint64_t value = 0;
  for (int i = 0; i < digits; ++i) {
    value |= uint64_t{memory_.get<uint32_t>(number + layout_.int_digits.at + 4 * i)} << kDigitBits * i;
  }
  return value;
}

bool Objects::has_type(Address object, std::string_view name) const {
  const Address text = layout_.type_name.of(memory_, layout_.object_type.of(memory_, object));
  std::string found(name.size() + 1, '\0');
  return memory_.read(text, found.data(), found.size()) && found.starts_with(name) && found.back() == '\0';
}

std::vector<Objects::Item> Objects::items_of(Address keys, Address values) const {
  const size_t failures = memory_.failures();
  const DictEntries entries = locate_dict_entries(memory_, layout_, keys);
  std::vector<Item> items;
  for (uint64_t i = 0; i < std::min(entries.count, kMostDictItems) && memory_.failures() == failures; ++i) {
    auto item = memory_.get<Item>(entries.first_key + i * entries.stride);
    if (values != 0) item.value = memory_.get<Address>(values + layout_.dict_values_start + 8 * i);
    if (item.key != 0 && item.value != 0) items.push_back(item);
  }
  return items;
}

std::vector<Objects::Item> Objects::dict_items(Address dict) const {
  if (dict == 0) return {};
  return items_of(layout_.dict_keys.of(memory_, dict), layout_.dict_values.of(memory_, dict));
}

Address Objects::value_among(const std::vector<Item>& items, std::string_view key) const {
  std::string text;
  for (const Item& item : items) {
    const bool same_length = layout_.string_length.of(memory_, item.key) == std::ssize(key);
    if (same_length && read_string(item.key, text) && text == key) return item.value;
  }
  return 0;
}

Address Objects::dict_value(Address dict, std::string_view key) const {
  return value_among(dict_items(dict), key);
}

Address Objects::module_global(Address module, std::string_view name) const {
  return dict_value(memory_.get<Address>(module + layout_.object_size), name);
}

Address Objects::instance_attribute(Address instance, std::string_view name) const {
  constexpr uint64_t kHasInlineValues = 1 << 2;
  const Address type = layout_.object_type.of(memory_, instance);
  const Address dict_slot = layout_.attributes == AttributeStorage::kDict
                                ? instance + layout_.type_dict_offset.of(memory_, type)
                                : instance + layout_.managed_dict_offset;
  const auto dict = memory_.get<Address>(dict_slot);
  Address values = 0;
  switch (layout_.attributes) {
    case AttributeStorage::kDict: break;
    case AttributeStorage::kDictAndValues: values = memory_.get<Address>(dict_slot - 8); break;
    case AttributeStorage::kDictOrValues: values = (dict & 1) != 0 ? dict + 1 : 0; break;
    case AttributeStorage::kDictOrInline:
      if (dict == 0 && (layout_.type_flags.of(memory_, type) & kHasInlineValues) != 0) {
        values = instance + layout_.type_basic_size.of(memory_, type);
      }
      break;
  }
  if (values == 0) return dict_value(dict, name);
  return value_among(items_of(layout_.type_shared_keys.of(memory_, type), values), name);
}

}  // namespace truestack
