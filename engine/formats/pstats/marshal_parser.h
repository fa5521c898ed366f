#pragma once

#include <vector>

#include "base/column.h"
#include "base/string_pool.h"
#include "formats/reader.h"

namespace truestack {

// Parses one object in Python's marshal format, a token at a time. A reference is only the number of an
// earlier value, so it costs nothing however large that value is.
class MarshalParser {
 public:
  using ValueId = uint32_t;
  enum class Type : uint8_t { kOther, kInteger, kFloat, kString, kTuple, kDict, kCode };
  struct Value {
    Type type = Type::kOther;
    uint32_t first = 0;  // a container's first item; a string's id
    uint32_t count = 0;
    double number = 0;
  };

  // Returns how many bytes were used. It stops at the end of the object.
  size_t parse(const Window& window);
  bool complete() const { return !values_.empty() && open_.empty(); }
  // The outermost object. If the data was cut short, it has the items that were complete.
  const Value& finish();

  const Value& operator[](ValueId id) const { return values_[id]; }
  // A dict's items are its keys and values in turn. A code object's only item is its name.
  ValueId item(const Value& container, size_t index) const { return items_[container.first + index]; }
  std::string_view text(const Value& string) const { return strings_[StringId(string.first)]; }
  size_t bytes_held() const;

 private:
  struct OpenContainer {
    ValueId value;
    uint32_t first_pending;
    uint32_t items_left;
    bool line_number_read = false;  // in a code object
  };
  class Bytes;

  void read_token(Bytes& bytes);
  Value read_value(char type, Bytes& bytes, uint32_t& items);
  Value read_string(Bytes& bytes, size_t length);
  void read_code_line_number(Bytes& bytes);
  void add_item(ValueId id);
  void close_container();

  Column<Value> values_;
  Column<ValueId> items_;
  StringPool strings_;
  std::vector<ValueId> references_;
  std::vector<ValueId> interned_;  // Python 2's own list, of strings
  std::vector<OpenContainer> open_;
  std::vector<ValueId> pending_items_;
};

}  // namespace truestack
