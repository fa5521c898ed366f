#pragma once

#include <string>
#include <vector>

#include "analysis/path_tree.h"

namespace truestack {

struct Search {
  std::string text;
  bool regex = false;
  bool operator==(const Search&) const = default;
};

// The functions whose name or file matches a search, whatever their case. An empty search matches nothing.
class Matches {
 public:
  Matches(const Symbols& symbols, Search search);

  const Search& search() const { return search_; }
  bool has(FunctionId function) const { return function && matched_[function.index] != 0; }

  struct Weight {
    double weight = 0;  // nested matches count once
    bool estimated = false;
  };
  Weight weigh(const PathTree& paths) const;

 private:
  Search search_;
  std::vector<uint8_t> matched_;
};

}  // namespace truestack
