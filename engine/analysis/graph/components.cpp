#include "analysis/graph/components.h"

#include <algorithm>
#include <utility>

namespace truestack::graph {

// Tarjan's algorithm, on an explicit stack.
Components find_components(const std::vector<Indices>& successors) {
  const auto count = static_cast<Index>(successors.size());
  Components result{{}, Indices(count, kNoIndex)};
  Indices visit_number(count, kNoIndex);
  Indices lowest_reached(count);
  Indices finished;
  std::vector<std::pair<Index, size_t>> path;
  Index visits = 0;
  const auto enter = [&](Index vertex) {
    visit_number[vertex] = lowest_reached[vertex] = visits++;
    path.emplace_back(vertex, 0);
  };
  const auto close_component = [&](Index root) {
    auto first = finished.end();
    while (first != finished.begin() && visit_number[*(first - 1)] >= visit_number[root]) {
      result.of_vertex[*--first] = static_cast<Index>(result.members.size());
    }
    result.members.emplace_back(first, finished.end());
    finished.erase(first, finished.end());
  };

  for (Index start = 0; start < count; ++start) {
    if (visit_number[start] == kNoIndex) enter(start);
    while (!path.empty()) {
      const Index vertex = path.back().first;
      if (path.back().second < successors[vertex].size()) {
        const Index next = successors[vertex][path.back().second++];
        if (visit_number[next] == kNoIndex) {
          enter(next);
        } else if (result.of_vertex[next] == kNoIndex) {
          lowest_reached[vertex] = std::min(lowest_reached[vertex], visit_number[next]);
        }
        continue;
      }
      path.pop_back();
      finished.push_back(vertex);
      if (lowest_reached[vertex] == visit_number[vertex]) {
        close_component(vertex);
      } else {
        Index& above = lowest_reached[path.back().first];
        above = std::min(above, lowest_reached[vertex]);
      }
    }
  }
  return result;
}

}  // namespace truestack::graph
