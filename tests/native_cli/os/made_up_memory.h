#pragma once

#include <algorithm>
#include <cstring>
#include <string>

#include "os/machine.h"
#include "os/memory.h"

namespace truestack {

// A target that is only these bytes, at kStart, padded with zeros to a whole page.
class MadeUpMemory : public Memory {
 public:
  static constexpr Address kStart = 0x10000;

  size_t read_many(std::span<const Request> requests) override {
    ++calls;
    const size_t mapped = (bytes.size() + kPageSize - 1) / kPageSize * kPageSize;
    size_t done = 0;
    for (const Request& request : requests) {
      const uint64_t offset = request.address - kStart;
      if (offset >= mapped || request.size > mapped - offset) break;
      std::memset(request.destination, 0, request.size);
      if (offset < bytes.size()) bytes.copy(static_cast<char*>(request.destination), request.size, offset);
      ++done;
    }
    return done;
  }

  Address allocate(size_t size) {
    const Address address = kStart + bytes.size();
    bytes.resize(bytes.size() + (size + 7) / 8 * 8);
    return address;
  }

  template <typename T>
  void put(Address address, T value) {
    std::memcpy(&bytes[address - kStart], &value, sizeof value);
  }
  void put_text(Address address, std::string_view text) { text.copy(&bytes[address - kStart], text.size()); }

  std::string bytes;
  int calls = 0;
};

}  // namespace truestack
