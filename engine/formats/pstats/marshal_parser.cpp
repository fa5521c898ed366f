#include "formats/pstats/marshal_parser.h"

#include "base/decimal.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace truestack {

class MarshalParser::Bytes {
 public:
  explicit Bytes(const Window& window) : window_(window) {}

  std::string_view take(uint64_t count) {
    if (count > window_.bytes.size() - used) throw NeedMoreBytes();
    used += count;
    return window_.bytes.substr(used - count, count);
  }
  template <typename T>
  T take() {
    return load_bytes<T>(take(sizeof(T)).data());
  }
  // Bytes, or a reference to equal ones.
  bool string_ahead(size_t distance) const {
    if (distance >= window_.bytes.size() - used) throw NeedMoreBytes();
    const int type = window_.bytes[used + distance] & 0x7f;
    return type == 's' || type == 'r';
  }
  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(concat("The pstats data is damaged at byte ", with_commas(window_.offset + token_start), ": ",
                       cause, ". Copy the file again in binary mode, or profile again."));
  }

  size_t used = 0;
  size_t token_start = 0;

 private:
  const Window& window_;
};

namespace {

constexpr uint32_t kUntilEndMark = UINT32_MAX;
// In every Python, a code object has some integers, eight objects, its first line, and one or two more
// objects.
constexpr uint32_t kCodeObjectsBeforeLine = 8;

}  // namespace

size_t MarshalParser::parse(const Window& window) {
  Bytes bytes(window);
  try {
    for (; !complete(); bytes.token_start = bytes.used) read_token(bytes);
  } catch (const NeedMoreBytes&) {
    return bytes.token_start;
  }
  return bytes.used;
}

void MarshalParser::read_token(Bytes& bytes) {
  const Type parent = open_.empty() ? Type::kOther : values_[open_.back().value].type;
  if (parent == Type::kCode && !open_.back().line_number_read &&
      pending_items_.size() - open_.back().first_pending == kCodeObjectsBeforeLine) {
    return read_code_line_number(bytes);
  }
  const auto tag = bytes.take<uint8_t>();
  const char type = static_cast<char>(tag & 0x7f);
  if (type == '0') {
    if (parent != Type::kDict) bytes.fail("an end mark is outside a dict");
    const ValueId dict = open_.back().value;
    close_container();
    return add_item(dict);
  }
  if (type == 'r' || type == 'R') {
    const std::vector<ValueId>& earlier = type == 'r' ? references_ : interned_;
    const auto index = bytes.take<uint32_t>();
    if (index >= earlier.size()) bytes.fail("a reference points to nothing");
    return add_item(earlier[index]);
  }
  uint32_t items = 0;
  const Value value = read_value(type, bytes, items);
  const auto id = static_cast<ValueId>(values_.size());
  values_.push_back(value);
  if (tag & 0x80) references_.push_back(id);
  if (type == 't') interned_.push_back(id);
  if (items == 0) return add_item(id);
  if (open_.size() >= limits::kJsonDepth)
    bytes.fail(concat("values are nested deeper than the limit of ", limits::kJsonDepth));
  open_.push_back({id, static_cast<uint32_t>(pending_items_.size()), items});
}

MarshalParser::Value MarshalParser::read_string(Bytes& bytes, size_t length) {
  return {Type::kString, strings_.intern(bytes.take(length)).index};
}

MarshalParser::Value MarshalParser::read_value(char type, Bytes& bytes, uint32_t& items) {
  switch (type) {
    case 'N':
    case 'F':
    case 'T':
    case 'S':
    case '.': return {};
    case 'y': bytes.take(16); return {};
    case 'i': return {.type = Type::kInteger, .number = static_cast<double>(bytes.take<int32_t>())};
    case 'I': return {.type = Type::kInteger, .number = static_cast<double>(bytes.take<int64_t>())};
    case 'l': {
      const int64_t size = bytes.take<int32_t>();
      const std::string_view digits = bytes.take(2 * std::abs(size));
      double number = 0;
      for (size_t at = digits.size(); at > 0; at -= 2)
        number = number * 32768 + load_bytes<uint16_t>(&digits[at - 2]);
      return {.type = Type::kInteger, .number = size < 0 ? -number : number};
    }
    case 'g': return {.type = Type::kFloat, .number = bytes.take<double>()};
    case 'f': {
      const std::string text(bytes.take(bytes.take<uint8_t>()));
      Decimal number;
      if (!parse_any_decimal(text.c_str(), number)) bytes.fail("a float is not a number");
      return {.type = Type::kFloat, .number = number.to_double()};
    }
    case 's':
    case 't':
    case 'u':
    case 'a':
    case 'A': return read_string(bytes, bytes.take<uint32_t>());
    case 'z':
    case 'Z': return read_string(bytes, bytes.take<uint8_t>());
    case ')': items = bytes.take<uint8_t>(); return {Type::kTuple};
    case '(':
    case '[':
    case '<':
    case '>': items = bytes.take<uint32_t>(); return {Type::kTuple};
    case ':': items = 3; return {Type::kTuple};
    case '{': items = kUntilEndMark; return {Type::kDict};
    case 'c':
      // The file names no version. There are four to six integers, and then the bytecode as a string.
      // The flags of a generator expression also read as 's', but the string that follows gives them away.
      bytes.take(16);
      for (int more = 0; more < 2 && (!bytes.string_ahead(0) || bytes.string_ahead(4)); ++more) bytes.take(4);
      items = kCodeObjectsBeforeLine + 1;
      return {Type::kCode};
    default: bytes.fail(concat("the type code ", static_cast<int>(type), " is unknown"));
  }
}

void MarshalParser::read_code_line_number(Bytes& bytes) {
  bytes.take(4);
  OpenContainer& code = open_.back();
  code.line_number_read = true;
  ValueId* fields = &pending_items_[code.first_pending];
  // From Python 3.11 the fifth field is a string, not a tuple, and an exception table follows.
  const bool modern = values_[fields[4]].type == Type::kString;
  code.items_left += modern;
  fields[0] = fields[modern ? 6 : 7];
}

void MarshalParser::add_item(ValueId id) {
  while (!open_.empty()) {
    pending_items_.push_back(id);
    OpenContainer& container = open_.back();
    if (container.items_left == kUntilEndMark || --container.items_left > 0) return;
    id = container.value;
    close_container();
  }
}

void MarshalParser::close_container() {
  const OpenContainer container = open_.back();
  open_.pop_back();
  Value& value = values_[container.value];
  value.first = static_cast<uint32_t>(items_.size());
  value.count =
      value.type == Type::kCode ? 1 : static_cast<uint32_t>(pending_items_.size() - container.first_pending);
  for (uint32_t i = 0; i < value.count; ++i) items_.push_back(pending_items_[container.first_pending + i]);
  pending_items_.resize(container.first_pending);
}

const MarshalParser::Value& MarshalParser::finish() {
  if (values_.empty()) values_.push_back({});
  if (open_.size() > 1) {
    pending_items_.resize(open_[1].first_pending);
    open_.resize(1);
  }
  if (!open_.empty() && values_[0].type == Type::kDict) close_container();
  return values_[0];
}

size_t MarshalParser::bytes_held() const {
  return values_.bytes() + items_.bytes() + strings_.bytes() +
         (references_.capacity() + interned_.capacity() + pending_items_.capacity()) * sizeof(ValueId);
}

}  // namespace truestack
