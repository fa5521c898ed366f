#pragma once

#include <cstdint>
#include <vector>

namespace truestack::graph {

// Vertices, arcs and groups are all rows of plain vectors.
using Index = uint32_t;
using Indices = std::vector<Index>;
constexpr Index kNoIndex = UINT32_MAX;

// The strongly connected components of a directed graph. A component comes after all that it reaches, and
// its members are in depth-first postorder.
struct Components {
  std::vector<Indices> members;
  Indices of_vertex;
};

Components find_components(const std::vector<Indices>& successors);

}  // namespace truestack::graph
