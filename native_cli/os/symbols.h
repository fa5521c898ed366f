#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "os/snapshot.h"

namespace truestack {

// The symbols that a loaded ELF image exports, read from the target's own memory. No file is opened, so it
// may be stripped, deleted, or in another mount namespace.
class ExportedSymbols {
 public:
  ExportedSymbols(Snapshot& memory, Address image);
  // 0 if the image does not define it.
  Address find(std::string_view name) const;

 private:
  Address find_by_gnu_hash(std::string_view name) const;
  Address find_by_classic_hash(std::string_view name) const;
  Address address_if_named(uint32_t symbol, std::string_view name) const;

  Snapshot& memory_;
  Address bias_ = 0;
  Address symbols_ = 0;
  Address names_ = 0;
  Address gnu_hash_ = 0;
  Address classic_hash_ = 0;
};

// For a program that exports nothing: its sections, and the symbols whose names start with "Py" or "_Py",
// read from its file. `image` is where the file's first page is mapped.
std::unordered_map<std::string, Address> read_python_symbols(const std::string& path, Address image);

}  // namespace truestack
