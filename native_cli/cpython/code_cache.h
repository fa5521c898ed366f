#pragma once

#include <array>
#include <string>
#include <unordered_map>

#include "base/ids.h"
#include "cpython/layout.h"

namespace truestack {

// What we keep of a code object.
struct Code {
  std::string name;
  std::string file;
  int32_t first_line = 0;
  LineTable lines;
  bool is_internal = false;     // a shim that Python's own tracebacks leave out
  mutable FunctionId function;  // for the recorder, once it has defined it
};

// Code objects by address. Addresses are reused, so each walk checks again that the object is the same.
class CodeCache {
 public:
  // Starts a walk. What find() gave before is no longer valid.
  void begin_walk();
  // Null if no code object lies there.
  const Code* find(Snapshot& memory, const Layout& layout, Address address);

 private:
  // The fields that never change while the object lives. From 3.12 a serial number is among them.
  using Fingerprint = std::array<uint8_t, 112>;

  struct Entry {
    Code code;
    Fingerprint fingerprint{};
    size_t lines_hash = 0;
    uint64_t checked_in_walk = 0;
  };

  bool is_code(Snapshot& memory, const Layout& layout, Address address);
  bool read_contents(Snapshot& memory, const Layout& layout, Address address);

  std::unordered_map<Address, Entry> entries_;
  size_t bytes_held_ = 0;
  uint64_t walk_ = 0;
  Address code_type_ = 0;
  std::string name_, file_, lines_;  // the contents last read
};

}  // namespace truestack
