#include "analysis/graph/routes.h"

#include <cmath>
#include <utility>

#include "analysis/graph/table_fit.h"
#include "base/merge_sort.h"

namespace truestack::graph {
namespace {

constexpr double kFittedCells = 1.5e6;  // over all tables

std::vector<double> choose_grains(const ArcGraph& graph, const Flow& flow) {
  const auto arcs = static_cast<double>(graph.arcs.size());
  const double wanted_nodes = std::min(35'000.0, 2000 + 40 * arcs);
  double sum = 0;
  for (Index arc = 0; arc < graph.arcs.size(); ++arc) sum += flow.through[arc] / flow.depth[arc];
  std::vector<double> grains;
  for (Index arc = 0; arc < graph.arcs.size(); ++arc) {
    // Calls come in bursts, so n of them take about n^(3/4) different paths at most.
    const double root = std::sqrt(std::max(0.0, static_cast<double>(graph.arcs[arc].calls)));
    const double burst = root > 0 ? flow.through[arc] / (root * std::sqrt(root)) : 0;
    grains.push_back(std::ceil(std::max({1.0, burst, flow.depth[arc] * sum / wanted_nodes})));
  }
  return grains;
}

void merge_repeated(std::vector<Route>& routes) {
  merge_sort(routes.begin(), routes.end(), [](const Route& a, const Route& b) { return a.arc < b.arc; });
  size_t kept = 0;
  for (const Route route : routes) {
    if (kept > 0 && routes[kept - 1].arc == route.arc) {
      routes[kept - 1].time += route.time;
    } else {
      routes[kept++] = route;
    }
  }
  routes.resize(kept);
}

class Router {
 public:
  Router(const ArcGraph& graph, const Proof& proof, const Flow& flow)
      : graph_(graph),
        proof_(proof),
        flow_(flow),
        routes_{std::vector<std::vector<Route>>(graph.arcs.size()), choose_grains(graph, flow)},
        column_left_(flow.through) {
    for (Index arc = 0; arc < graph.arcs.size(); ++arc)
      row_left_.push_back(flow.through[arc] - graph.arcs[arc].self);
  }

  Routes run() {
    for (const Junction& junction : flow_.junctions) fill(junction);
    for (std::vector<Route>& routes : routes_.from) merge_repeated(routes);
    return std::move(routes_);
  }

 private:
  void give(Index row, Index column, double time) {
    time = std::min({time, row_left_[row], column_left_[column]});
    if (time <= 0) return;
    row_left_[row] -= time;
    column_left_[column] -= time;
    routes_.from[row].push_back({column, time});
  }

  [[gnu::noinline]] void fill(const Junction& junction) {
    for (const Index column : junction.columns) {
      const Index owner = proof_.placements[column].owner;
      if (owner != kNoIndex) give(owner, column, column_left_[column]);
      // Under another row it would stand beside that row's own piece.
      if (graph_.arcs[column].is_piece) column_left_[column] = 0;
    }
    fill_direct_recursion(junction);
    const std::vector<Margin> rows = margins(junction.rows, row_left_);
    const std::vector<Margin> columns = margins(junction.columns, column_left_);
    const double cells = static_cast<double>(rows.size()) * static_cast<double>(columns.size());
    if (rows.size() > 1 && columns.size() > 1 && cells <= cells_left_ / 2) {
      cells_left_ -= cells;
      round_cells(rows, columns, fit_table(rows, columns));
    }
    // Whatever is left pairs off in order, long calls with long calls.
    auto row = rows.begin();
    for (const Margin& column : columns) {
      while (column_left_[column.arc] > 0 && row != rows.end()) {
        give(row->arc, column.arc, column_left_[column.arc]);
        if (row_left_[row->arc] <= 0) ++row;
      }
    }
  }

  // A function's calls to itself beyond the outermost come from such a call, unless it recurses in other
  // ways.
  void fill_direct_recursion(const Junction& junction) {
    const auto nested = [&](Index arc) { return std::max(0.0, flow_.through[arc] - graph_.arcs[arc].total); };
    Index loop = kNoIndex;
    double indirect = 0;
    for (const Index row : junction.rows) {
      const Placement& place = proof_.placements[row];
      if (graph_.arcs[row].measured) continue;
      if (place.likely_column_group == place.likely_row_group) loop = row;
      if (loop != row) indirect += nested(row);
    }
    if (loop == kNoIndex || nested(loop) == 0) return;
    give(loop, loop, std::round(nested(loop) * (nested(loop) / (nested(loop) + 10 * indirect))));
  }

  std::vector<Margin> margins(const Indices& arcs, const std::vector<double>& left) const {
    std::vector<Margin> result;
    for (const Index arc : arcs) {
      const auto calls = static_cast<double>(graph_.arcs[arc].calls);
      if (left[arc] > 0) result.push_back({arc, left[arc], calls, left[arc] / std::max(1.0, calls)});
    }
    merge_sort(result.begin(), result.end(),
               [](const Margin& a, const Margin& b) { return a.per_call > b.per_call; });
    return result;
  }

  // Keeps the cells that are worth a path. What is left of each column goes to its likeliest rows with room.
  void round_cells(const std::vector<Margin>& rows, const std::vector<Margin>& columns,
                   const std::vector<double>& cells) {
    constexpr int kMostPicks = 12;
    const size_t height = rows.size();
    for (size_t c = 0; c < columns.size(); ++c) {
      const double least = routes_.grain[columns[c].arc] / 12;
      for (size_t r = 0; r < height; ++r) {
        if (cells[c * height + r] >= least)
          give(rows[r].arc, columns[c].arc, std::floor(cells[c * height + r]));
      }
    }
    for (size_t c = 0; c < columns.size(); ++c) {
      const double& left = column_left_[columns[c].arc];
      for (int pick = 0; pick < kMostPicks && left > 0; ++pick) {
        Index best = kNoIndex;
        double best_score = 0;
        for (size_t r = 0; r < height; ++r) {
          const double score = cells[c * height + r] * std::min(row_left_[rows[r].arc], left);
          if (score <= best_score) continue;
          best = rows[r].arc;
          best_score = score;
        }
        if (best == kNoIndex) break;
        give(best, columns[c].arc, left);
      }
    }
  }

  const ArcGraph& graph_;
  const Proof& proof_;
  const Flow& flow_;
  Routes routes_;
  std::vector<double> column_left_;  // by arc: time that is in no cell yet
  std::vector<double> row_left_;
  double cells_left_ = kFittedCells;
};

}  // namespace

Routes estimate_routes(const ArcGraph& graph, const Proof& proof, const Flow& flow) {
  return Router(graph, proof, flow).run();
}

}  // namespace truestack::graph
