#include "analysis/graph/matching.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/merge_sort.h"

namespace truestack::graph {
namespace {

constexpr size_t kMostSubsetTerms = 14;
constexpr double kPlausibleChance = 0.2;

// Element i is the sum of the values whose bits are set in i.
std::vector<double> subset_sums(const std::vector<double>& values) {
  std::vector<double> sums(size_t{1} << values.size());
  for (size_t bit = 0, known = 1; bit < values.size(); ++bit, known *= 2) {
    for (size_t subset = 0; subset < known; ++subset) sums[known + subset] = sums[subset] + values[bit];
  }
  return sums;
}

double calls_of(const Term& term) { return std::max(1.0, static_cast<double>(term.calls)); }

class Matcher {
 public:
  Matcher(std::vector<Term> rows, std::vector<Term> columns, double table_time, double tick, int64_t& work)
      : rows_(std::move(rows)),
        columns_(std::move(columns)),
        table_time_(table_time),
        tick_(tick),
        work_(work) {
    const auto by_time = [](const Term& a, const Term& b) { return a.time < b.time; };
    merge_sort(rows_.begin(), rows_.end(), by_time);
    merge_sort(columns_.begin(), columns_.end(), by_time);
  }

  std::vector<Match> run() {
    accept(one_to_one());
    std::vector<Match> triples;
    one_to_two(true, triples);
    one_to_two(false, triples);
    accept(std::move(triples));
    accept(any_subsets());
    return std::move(matches_);
  }

 private:
  static size_t count_below(const std::vector<Term>& terms, double time) {
    const auto is_below = [&](const Term& term) { return term.time < time; };
    return static_cast<size_t>(std::partition_point(terms.begin(), terms.end(), is_below) - terms.begin());
  }
  static double count_near(const std::vector<Term>& terms, double time, double distance) {
    return static_cast<double>(count_below(terms, time + distance + 1) - count_below(terms, time - distance));
  }

  static double count_pairs_near(const std::vector<Term>& terms, double time, double distance) {
    const auto pairs_below = [&](double limit) {
      double pairs = 0;
      for (size_t low = 0, high = terms.size() - 1; low < high;) {
        const bool below = terms[low].time + terms[high].time < limit;
        if (below) pairs += static_cast<double>(high - low);
        below ? ++low : --high;
      }
      return pairs;
    };
    return pairs_below(time + distance + 1) - pairs_below(time - distance);
  }

  // How far apart the two sums would typically be if the match were no real one.
  double spread(const Match& match) const {
    double sum = 0;
    double least = table_time_;
    for (const Term& row : match.rows) least = std::min(least, row.time / 8);
    for (const Term& column : match.columns) {
      sum += column.time;
      least = std::min({least, column.time / 8, column.time / std::sqrt(calls_of(column)) / 4});
    }
    if (sum < table_time_) least = std::min(least, (table_time_ - sum) / 8);
    return std::max(least, 1.0);
  }

  std::vector<Match> one_to_one() const {
    std::vector<Match> found;
    for (const Term& row : rows_) {
      if (count_near(columns_, row.time, 0) != 1) continue;
      Match match{{row}, {columns_[count_below(columns_, row.time)]}};
      const double width = spread(match);
      const double tries =
          std::max(count_near(columns_, row.time, width), count_near(rows_, row.time, width));
      match.chance = tries * tick_ / width;
      found.push_back(std::move(match));
    }
    return found;
  }

  void one_to_two(bool single_row, std::vector<Match>& found) {
    const std::vector<Term>& singles = single_row ? rows_ : columns_;
    const std::vector<Term>& others = single_row ? columns_ : rows_;
    if (others.size() < 2 || !spend(static_cast<int64_t>(singles.size()) * others.size())) return;
    for (const Term& single : singles) {
      std::vector<Term> pair;
      for (size_t low = 0, high = std::max<size_t>(1, count_below(others, single.time)) - 1;
           low < high && pair.empty();) {
        const double sum = others[low].time + others[high].time;
        if (sum == single.time) pair = {others[low], others[high]};
        sum < single.time ? ++low : --high;
      }
      if (pair.empty()) continue;
      Match match = single_row ? Match{{single}, pair} : Match{pair, {single}};
      const double width = spread(match);
      match.chance = count_pairs_near(others, single.time, width) * tick_ / width;
      if (match.chance > kPlausibleChance || count_pairs_near(others, single.time, 0) > 1) continue;
      found.push_back(std::move(match));
    }
  }

  std::vector<Match> any_subsets() {
    const size_t count = rows_.size() + columns_.size();
    if (rows_.empty() || columns_.empty() || count > kMostSubsetTerms || !spend(int64_t{1} << count))
      return {};
    std::vector<double> values;
    for (const Term& row : rows_) values.push_back(row.time);
    for (const Term& column : columns_) values.push_back(-column.time);
    const std::vector<double> sums = subset_sums(values);
    std::vector<size_t> minimal;
    std::vector<Match> found;
    for (size_t subset = 1; subset < sums.size(); ++subset) {
      const auto is_inside = [&](size_t smaller) { return (smaller & subset) == smaller; };
      if (sums[subset] != 0 || std::any_of(minimal.begin(), minimal.end(), is_inside)) continue;
      if (minimal.size() == count || !spend(int64_t{1} << count)) return {};
      minimal.push_back(subset);
      Match& match = found.emplace_back();
      for (size_t bit = 0; bit < count; ++bit) {
        if ((subset >> bit & 1) == 0) continue;
        bit < rows_.size() ? match.rows.push_back(rows_[bit])
                           : match.columns.push_back(columns_[bit - rows_.size()]);
      }
      const double width = spread(match);
      const auto is_near = [&](double sum) { return std::abs(sum) <= width; };
      match.chance =
          static_cast<double>(std::count_if(sums.begin() + 1, sums.end(), is_near)) * tick_ / width;
    }
    return found;
  }

  // Keeps the plausible candidates that share no term with another, and takes their terms out of the search.
  void accept(std::vector<Match> candidates) {
    if (candidates.empty()) return;
    const auto arcs_used = [](const std::vector<Match>& matches, std::vector<Term> Match::*side) {
      Indices arcs;
      for (const Match& match : matches) {
        for (const Term& term : match.*side) arcs.push_back(term.arc);
      }
      merge_sort(arcs.begin(), arcs.end(), std::less<>());
      return arcs;
    };
    const auto uses = [](const Indices& arcs, const Term& term) {
      const auto range = std::equal_range(arcs.begin(), arcs.end(), term.arc);
      return range.second - range.first;
    };
    Indices rows = arcs_used(candidates, &Match::rows);
    Indices columns = arcs_used(candidates, &Match::columns);
    for (Match& match : candidates) {
      bool unique = true;
      for (const Term& row : match.rows) unique &= uses(rows, row) == 1;
      for (const Term& column : match.columns) unique &= uses(columns, column) == 1;
      if (unique && match.chance <= kPlausibleChance) matches_.push_back(std::move(match));
    }
    rows = arcs_used(matches_, &Match::rows);
    columns = arcs_used(matches_, &Match::columns);
    std::erase_if(rows_, [&](const Term& row) { return uses(rows, row) > 0; });
    std::erase_if(columns_, [&](const Term& column) { return uses(columns, column) > 0; });
  }

  bool spend(int64_t steps) {
    if (steps > work_) return false;
    work_ -= steps;
    return true;
  }

  std::vector<Term> rows_;
  std::vector<Term> columns_;
  double table_time_;
  double tick_;
  int64_t& work_;
  std::vector<Match> matches_;
};

// The columns whose times and counts fit a part, if only one set does. Large tables try single columns only.
Indices columns_fitting(const Term& part, const std::vector<double>& times, const std::vector<double>& calls,
                        size_t column_count, double self) {
  const bool by_subset = times.size() != column_count;
  size_t found = times.size();
  for (size_t i = 0; i < times.size(); ++i) {
    if (calls[i] != calls_of(part) || times[i] >= part.time || times[i] <= part.time - self) continue;
    if (found != times.size()) return {};
    found = i;
  }
  if (found == times.size()) return {};
  if (!by_subset) return {static_cast<Index>(found)};
  Indices columns;
  for (Index bit = 0; bit < column_count; ++bit) {
    if ((found >> bit & 1) != 0) columns.push_back(bit);
  }
  return columns;
}

}  // namespace

std::vector<Match> find_matches(std::vector<Term> rows, std::vector<Term> columns, double table_time,
                                double tick, int64_t& work) {
  return Matcher(std::move(rows), std::move(columns), table_time, tick, work).run();
}

Indices match_through_relay(const std::vector<Term>& parts, const std::vector<Term>& columns, double self,
                            int64_t& work) {
  std::vector<double> times;
  std::vector<double> calls;
  for (const Term& column : columns) {
    times.push_back(column.time);
    calls.push_back(calls_of(column));
  }
  const bool by_subset = columns.size() <= kMostSubsetTerms;
  const auto candidates = static_cast<int64_t>(by_subset ? size_t{1} << columns.size() : columns.size());
  const int64_t steps = candidates * static_cast<int64_t>(parts.size() + columns.size());
  if (steps > work) return {};
  work -= steps;
  if (by_subset) {
    times = subset_sums(times);
    calls = subset_sums(calls);
  }

  Indices part_of(columns.size(), kNoIndex);
  for (Index part = 0; part < parts.size(); ++part) {
    const Indices fitting = columns_fitting(parts[part], times, calls, columns.size(), self);
    if (fitting.empty()) return {};
    for (const Index column : fitting) {
      if (std::exchange(part_of[column], part) != kNoIndex) return {};
    }
  }
  // Moving a call, or trading it for one of another part, must shift far more time than `self` can hide.
  constexpr double kMoveMargin = 2;
  constexpr double kTradeMargin = 8;
  const auto mean = [&](size_t column) { return columns[column].time / calls_of(columns[column]); };
  for (size_t a = 0; a < columns.size(); ++a) {
    if (part_of[a] == kNoIndex || mean(a) < kMoveMargin * self) return {};
    for (size_t b = 0; b < a; ++b) {
      if (part_of[a] != part_of[b] && std::abs(mean(a) - mean(b)) < kTradeMargin * self) return {};
    }
  }
  return part_of;
}

}  // namespace truestack::graph
