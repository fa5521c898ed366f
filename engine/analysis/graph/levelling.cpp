#include "analysis/graph/levelling.h"

#include <algorithm>
#include <numeric>

#include "base/merge_sort.h"

namespace truestack::graph {
namespace {

// Kruskal's algorithm: the pipes at each point in a forest of the most yielding, then fullest, pipes.
std::vector<Indices> span_points(std::vector<Pipe>& pipes, size_t points, Stiffness most) {
  merge_sort(pipes.begin(), pipes.end(), [](const Pipe& a, const Pipe& b) {
    return a.stiffness != b.stiffness ? a.stiffness < b.stiffness : a.time > b.time;
  });
  Indices leader(points);
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](Index point) {
    while (leader[point] != point) point = leader[point] = leader[leader[point]];
    return point;
  };
  std::vector<Indices> forest(points);
  for (Index i = 0; i < pipes.size() && pipes[i].stiffness <= most; ++i) {
    const Index from = find(pipes[i].from);
    const Index to = find(pipes[i].to);
    if (from == to) continue;
    leader[from] = to;
    forest[pipes[i].from].push_back(i);
    forest[pipes[i].to].push_back(i);
  }
  return forest;
}

// Passes each point's excess to the root of its tree, leaves first. Returns false if a pipe ran dry.
bool drain_forest(std::vector<Pipe>& pipes, std::vector<double>& excess, Stiffness most) {
  const std::vector<Indices> forest = span_points(pipes, excess.size(), most);
  Indices order;
  Indices drain(excess.size(), kNoIndex);
  std::vector<bool> reached(excess.size());
  const auto walk_tree = [&](Index root) {
    if (reached[root]) return;
    order.push_back(root);
    for (size_t next = order.size() - 1; next < order.size(); ++next) {
      const Index point = order[next];
      reached[point] = true;
      for (const Index pipe : forest[point]) {
        if (pipe == drain[point]) continue;
        order.push_back(pipes[pipe].from == point ? pipes[pipe].to : pipes[pipe].from);
        drain[order.back()] = pipe;
      }
    }
  };
  walk_tree(static_cast<Index>(excess.size() - 1));
  for (const Pipe& pipe : pipes) walk_tree(pipe.to);

  bool flowed = true;
  for (auto point = order.rbegin(); point != order.rend(); ++point) {
    if (drain[*point] == kNoIndex) continue;
    Pipe& pipe = pipes[drain[*point]];
    const double wanted = pipe.from == *point ? excess[*point] : -excess[*point];
    const double change = std::max(-pipe.time, wanted);
    flowed &= change == wanted;
    pipe.time += change;
    excess[pipe.from] -= change;
    excess[pipe.to] += change;
  }
  return flowed;
}

}  // namespace

bool level_pipes(std::vector<Pipe>& pipes, std::vector<double> excess) {
  // A pipe that ran dry gives way to another in the next forest.
  constexpr int kMostForests = 5;
  for (const Stiffness most : {Stiffness::kGuessed, Stiffness::kProven}) {
    for (int forest = 0; forest < kMostForests && !drain_forest(pipes, excess, most);) ++forest;
    if (std::all_of(excess.begin(), excess.end() - 1, [](double time) { return time == 0; })) return true;
  }
  return false;
}

}  // namespace truestack::graph
