#include "analysis/graph/routes.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace truestack::graph {
namespace {

constexpr double kFittedCells = 1.5e6;  // over all tables

std::vector<double> choose_grains(const ArcGraph& graph, const Flow& flow) {
  const auto arcs = static_cast<double>(graph.arcs.size());
  const double wanted_nodes = std::min(80'000.0, 2000 + 40 * arcs);
  double sum = 0;
  for (Index arc = 0; arc < graph.arcs.size(); ++arc) sum += flow.through[arc] / flow.depth[arc];
  std::vector<double> grains;
  for (Index arc = 0; arc < graph.arcs.size(); ++arc) {
    const int64_t calls = graph.arcs[arc].calls;
    const double one_call = calls > 0 ? flow.through[arc] / static_cast<double>(calls) : 0;
    grains.push_back(std::ceil(std::max({1.0, one_call, flow.depth[arc] * sum / wanted_nodes})));
  }
  return grains;
}

// A row or column of the table being filled in.
struct Margin {
  Index arc = kNoIndex;
  double left = 0;  // not yet in any cell
  double calls = 0;
  double per_call = 0;
};

// How strongly the figures suggest that `row` called `column`, beyond their sizes.
double affinity(const Margin& row, const Margin& column) {
  if (row.calls <= 0 || column.calls <= 0) return 1;
  // A call seldom fits into calls that are shorter on average, and never into less than their sum.
  const double excess = column.per_call / row.per_call;
  const double overflow = column.per_call / row.left;
  double weight = 1 / (1 + 1 * excess) / (1 + 1 * overflow * overflow * overflow * overflow);
  if (row.calls == column.calls) weight *= 1 + 1 * row.calls;
  return weight + 1e-12;
}

class TableFiller {
 public:
  TableFiller(Routes& routes, std::vector<Margin> rows, std::vector<Margin> columns)
      : routes_(routes), rows_(std::move(rows)), columns_(std::move(columns)) {}

  void fill(bool fit) {
    const auto longest_calls_first = [](const Margin& a, const Margin& b) { return a.per_call > b.per_call; };
    std::stable_sort(rows_.begin(), rows_.end(), longest_calls_first);
    std::stable_sort(columns_.begin(), columns_.end(), longest_calls_first);
    if (fit && rows_.size() > 1 && columns_.size() > 1) round_cells(fit_cells());
    auto row = rows_.begin();
    for (Margin& column : columns_) {
      while (column.left > 0 && row != rows_.end()) {
        give(*row, column, column.left);
        if (row->left <= 0) ++row;
      }
    }
  }

 private:
  void give(Margin& row, Margin& column, double time) {
    time = std::min({time, row.left, column.left});
    if (time <= 0) return;
    row.left -= time;
    column.left -= time;
    routes_.from[row.arc].push_back({column.arc, time});
  }

  // Iterative proportional fitting of the affinities to the sums. The result is stored column by column.
  std::vector<double> fit_cells() const {
    const int rounds = 24;
    const size_t height = rows_.size();
    std::vector<double> cells;
    cells.reserve(height * columns_.size());
    for (const Margin& column : columns_) {
      for (const Margin& row : rows_) cells.push_back(affinity(row, column) * row.left);
    }
    std::vector<double> scale(height, 1);
    std::vector<double> row_sums(height);
    for (int round = 0; round < rounds; ++round) {
      std::fill(row_sums.begin(), row_sums.end(), 0);
      for (size_t c = 0; c < columns_.size(); ++c) {
        double* const column = &cells[c * height];
        double sum = 0;
        for (size_t r = 0; r < height; ++r) sum += column[r] *= scale[r];
        const double factor = columns_[c].left / std::max(sum, 1e-100);
        for (size_t r = 0; r < height; ++r) row_sums[r] += column[r] *= factor;
      }
      for (size_t r = 0; r < height; ++r) scale[r] = rows_[r].left / std::max(row_sums[r], 1e-100);
    }
    return cells;
  }

  // Keeps the cells that are worth a path. What is left of each column goes to its likeliest rows with room.
  void round_cells(const std::vector<double>& cells) {
    const size_t height = rows_.size();
    for (size_t c = 0; c < columns_.size(); ++c) {
      const double least = routes_.grain[columns_[c].arc] * 0.5;
      for (size_t r = 0; r < height; ++r) {
        if (cells[c * height + r] >= least) give(rows_[r], columns_[c], std::floor(cells[c * height + r]));
      }
    }
    for (size_t c = 0; c < columns_.size(); ++c) {
      while (columns_[c].left > 0) {
        size_t best = height;
        double best_score = 0;
        for (size_t r = 0; r < height; ++r) {
          const double score = cells[c * height + r] * std::min(rows_[r].left, columns_[c].left);
          if (score <= best_score) continue;
          best = r;
          best_score = score;
        }
        if (best == height) break;
        give(rows_[best], columns_[c], columns_[c].left);
      }
    }
  }

  Routes& routes_;
  std::vector<Margin> rows_;
  std::vector<Margin> columns_;
};

void merge_repeated(std::vector<Route>& routes) {
  std::stable_sort(routes.begin(), routes.end(),
                   [](const Route& a, const Route& b) { return a.arc < b.arc; });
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

}  // namespace

Routes estimate_routes(const ArcGraph& graph, const Proof& proof, const Flow& flow) {
  Routes routes{std::vector<std::vector<Route>>(graph.arcs.size()), choose_grains(graph, flow)};
  std::vector<double> row_left;
  for (Index arc = 0; arc < graph.arcs.size(); ++arc)
    row_left.push_back(flow.through[arc] - graph.arcs[arc].self);
  const auto add_margin = [&](std::vector<Margin>& margins, Index arc, double time) {
    const auto calls = static_cast<double>(graph.arcs[arc].calls);
    if (time > 0) margins.push_back({arc, time, calls, time / std::max(1.0, calls)});
  };
  double cells_left = kFittedCells;
  for (const Junction& junction : flow.junctions) {
    std::vector<Margin> rows;
    std::vector<Margin> columns;
    for (const Index column : junction.columns) {
      const Index owner = proof.placements[column].owner;
      if (owner == kNoIndex) {
        add_margin(columns, column, flow.through[column]);
      } else if (flow.through[column] > 0) {
        routes.from[owner].push_back({column, flow.through[column]});
        row_left[owner] -= flow.through[column];
      }
    }
    for (const Index row : junction.rows) add_margin(rows, row, row_left[row]);
    const double cells = static_cast<double>(rows.size()) * static_cast<double>(columns.size());
    const bool fit = cells <= cells_left / 2;
    if (fit) cells_left -= cells;
    TableFiller(routes, std::move(rows), std::move(columns)).fill(fit);
    for (const Index row : junction.rows) merge_repeated(routes.from[row]);
  }
  return routes;
}

}  // namespace truestack::graph
