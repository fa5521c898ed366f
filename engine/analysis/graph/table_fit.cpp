#include "analysis/graph/table_fit.h"

#include <algorithm>
#include <bit>
#include <cmath>

// The constants here were chosen by scoring real programs: check a change with bench/accuracy/score.py.

namespace truestack::graph {
namespace {

// How strongly the times suggest that `row` called `column`, beyond their sizes.
double time_affinity(const Margin& row, const Margin& column) {
  // A callee that almost fills a caller probably is what that caller ran.
  const double fill = column.time / row.time;
  double affinity = fill <= 1 ? 1 + 0.3 * fill * fill / (0.005 + 1 - fill) : 1;
  if (row.calls > 0 && column.calls > 0) {
    // A call seldom fits into calls that are shorter on average.
    const double excess = std::min(1e3, column.per_call / row.per_call);
    const double cubed = excess * excess * excess;
    affinity /= 1 + 4 * cubed * cubed;
  }
  return affinity;
}

// A callee that was called exactly as often as some callers together probably ran once in each of their
// calls.
class CountEvidence {
 public:
  explicit CountEvidence(const std::vector<Margin>& rows)
      : rows_(rows), prior_(std::min(rows.size(), kMostRows) + 1) {
    // Each size of set is as likely as any other, and the sets of one size share that.
    const auto height = static_cast<double>(rows.size());
    prior_[0] = 1 / height;
    for (size_t size = 1; size < prior_.size(); ++size) {
      prior_[size] = prior_[size - 1] * static_cast<double>(size) / (height - static_cast<double>(size - 1));
    }
    if (rows.size() > kMostRows) return;
    sums_.push_back(0);
    for (const Margin& row : rows) {
      for (size_t set = 0, known = sums_.size(); set < known; ++set) sums_.push_back(sums_[set] + row.calls);
    }
  }

  // By row. The larger the count, the less it can agree by chance.
  std::vector<double> affinities(const Margin& column) const {
    std::vector<double> result(rows_.size(), 1);
    if (column.calls <= 0) return result;
    const double weight = 30 * column.calls;
    for (size_t row = 0; row < rows_.size(); ++row) {
      if (rows_[row].calls == column.calls) result[row] += weight * prior_[1];
    }
    for (size_t set = 1; set < sums_.size(); ++set) {
      if (sums_[set] != column.calls) continue;
      for (size_t row = 0; row < rows_.size(); ++row) {
        if ((set >> row & 1) != 0) result[row] += weight * prior_[std::popcount(set)];
      }
    }
    return result;
  }

 private:
  static constexpr size_t kMostRows = 8;  // for trying every set

  const std::vector<Margin>& rows_;
  std::vector<double> prior_;  // by size of set
  std::vector<double> sums_;   // by set of rows, for small tables
};

// A cell's `odds` say how often its row's calls reach its column. Once they all do, it holds `full` and grows
// only by `stretch`: a slow caller is slow through its rare, heavy callees, not through those that all share.
struct Cell {
  double odds = 0;
  double full = 0;
};

struct Sum {
  double time = 0;
  double slope = 0;  // its growth with the logarithm of the odds

  double add(const Cell& cell, double stretch) {
    const double missed = 1 / (1 + cell.odds);
    const double unbounded = cell.full * cell.odds;
    time += unbounded * (missed + stretch);
    slope += unbounded * (missed * missed + stretch);
    return unbounded * (missed + stretch);
  }

  // A damped Newton step: the factor for the odds that brings this sum near `wanted`.
  double factor_for(double wanted) const {
    const double step = std::abs(wanted - time) / std::max(slope, 1e-100);
    return wanted > time ? std::min(4.0, 1 + step) : 1 / std::min(4.0, 1 + step * time / wanted);
  }
};

std::vector<Cell> first_guess(const std::vector<Margin>& rows, const std::vector<Margin>& columns) {
  double time = 0;
  double calls = 0;
  for (const Margin& row : rows) {
    time += row.time;
    calls += std::max(1.0, row.calls);
  }
  const CountEvidence counts(rows);
  std::vector<Cell> cells;
  cells.reserve(rows.size() * columns.size());
  for (const Margin& column : columns) {
    const std::vector<double> by_counts = counts.affinities(column);
    const double repeats = std::max(1.0, column.calls / calls / 3);  // more than 1 if called in a loop
    for (size_t r = 0; r < rows.size(); ++r) {
      const Margin& row = rows[r];
      const double full = 1.5 * std::max(1.0, row.calls) * column.per_call * repeats;
      const double affinity = (row.arc == column.arc ? 0 : time_affinity(row, column) * by_counts[r]) + 1e-12;
      cells.push_back({affinity * (row.time / time) * (column.time / full), full});
    }
  }
  return cells;
}

}  // namespace

std::vector<double> fit_table(const std::vector<Margin>& rows, const std::vector<Margin>& columns) {
  std::vector<Cell> cells = first_guess(rows, columns);
  const size_t height = rows.size();
  const int rounds = cells.size() > 2000 ? 5 : 20;
  std::vector<double> times(cells.size());
  std::vector<double> row_factors(height, 1);
  for (int round = 0; round < rounds; ++round) {
    std::vector<Sum> row_sums(height);
    for (size_t c = 0; c < columns.size(); ++c) {
      const double stretch = columns[c].calls > 0 ? 0.12 : 1e3;
      Cell* const column = &cells[c * height];
      Sum sum;
      for (size_t r = 0; r < height; ++r) {
        column[r].odds *= row_factors[r];
        sum.add(column[r], stretch);
      }
      // The first step may have far to go.
      const double factor =
          round == 0 ? columns[c].time / std::max(sum.time, 1e-100) : sum.factor_for(columns[c].time);
      for (size_t r = 0; r < height; ++r) {
        column[r].odds *= factor;
        times[c * height + r] = row_sums[r].add(column[r], stretch);
      }
    }
    bool settled = round > 0;
    for (size_t r = 0; r < height; ++r) {
      row_factors[r] = row_sums[r].factor_for(rows[r].time);
      settled &= std::abs(row_factors[r] - 1) < 1e-3;
    }
    if (settled) break;
  }
  return times;
}

}  // namespace truestack::graph
