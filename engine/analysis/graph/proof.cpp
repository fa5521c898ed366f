#include "analysis/graph/proof.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/graph/apportion.h"
#include "analysis/graph/matching.h"
#include "base/merge_sort.h"

namespace truestack::graph {
namespace {

constexpr int64_t kMatchingWork = 12'000'000;
constexpr size_t kSpareArcs = 20'000;
constexpr double kProvenChance = 2e-5;

double sum_of(const std::vector<Term>& terms) {
  double sum = 0;
  for (const Term& term : terms) sum += term.time;
  return sum;
}

double calls_in(const std::vector<Term>& terms) {
  double sum = 0;
  for (const Term& term : terms) sum += static_cast<double>(term.calls);
  return sum;
}

// Each call made one of the callees, or each callee was called as often in every call.
bool counts_agree(const Match& match) {
  const double calls = calls_in(match.rows);
  const auto is_multiple = [&](const Term& column) {
    return std::fmod(static_cast<double>(column.calls), calls) == 0;
  };
  return calls == calls_in(match.columns) ||
         (calls > 1 && std::all_of(match.columns.begin(), match.columns.end(), is_multiple));
}

class Prover {
 public:
  Prover(ArcGraph& graph, const Clock& clock)
      : graph_(graph), clock_(clock), arc_limit_(2 * graph.arcs.size() + kSpareArcs) {
    fit_to_arcs();
  }

  Proof run() {
    // Callers go first, so that what they settle is carried further down.
    const std::vector<Indices>& components = graph_.components.members;
    for (auto members = components.rbegin(); members != components.rend(); ++members) {
      for (auto vertex = members->rbegin(); vertex != members->rend(); ++vertex) solve_table(*vertex);
    }
    mark_single_paths();
    return std::move(proof_);
  }

 private:
  const Arc& arc(Index index) const { return graph_.arcs[index]; }
  Placement& place(Index index) { return proof_.placements[index]; }
  Term column_term(Index index) const { return {index, arc(index).total, arc(index).calls}; }
  double row_left(Index row) const { return arc(row).onward() - owned_time_[row]; }

  void fit_to_arcs() {
    proof_.placements.resize(graph_.arcs.size());
    parts_.resize(graph_.arcs.size());
    owned_time_.resize(graph_.arcs.size());
  }
  Index new_group() {
    proof_.groups.emplace_back();
    return static_cast<Index>(proof_.groups.size() - 1);
  }
  void put_row(Index row, Index group) { place(row).row_group = place(row).likely_row_group = group; }
  void put_column(Index column, Index group) {
    place(column).column_group = place(column).likely_column_group = group;
  }

  [[gnu::noinline]] void solve_table(Index index) {
    const Vertex& vertex = graph_.vertices[index];
    for (const Index row : Indices(vertex.in)) split_if_self_is_known(row);
    const Index open = new_group();
    for (const Index row : vertex.in) put_row(row, open);
    for (const Index column : vertex.out) put_column(column, open);
    proof_.groups[open] = weigh_table(vertex);
    const Group::Balance balance = proof_.groups[open].balance;
    if (vertex.inconsistent || graph_.mixed_threads) return;
    if (vertex.in.size() == 1 && balance != Group::Balance::kContradictory) {
      for (const Index column : vertex.out) place(column).owner = vertex.in.front();
      if (balance == Group::Balance::kSound) split_relay(vertex.in.front(), vertex.out);
      return;
    }

    if (balance != Group::Balance::kContradictory) settle_single_calls(vertex);
    std::vector<Term> rows;
    std::vector<Term> columns;
    for (const Index row : vertex.in) {
      if (!arc(row).measured) continue;
      if (row_left(row) > 0) rows.push_back({row, row_left(row), arc(row).calls});
      if (row_left(row) == 0 && balance != Group::Balance::kContradictory) put_row(row, new_group());
    }
    double table_time = 0;
    for (const Index column : vertex.out) {
      if (place(column).owner != kNoIndex) continue;
      table_time += arc(column).total;
      if (arc(column).measured && arc(column).total > 0) columns.push_back(column_term(column));
    }
    if (!columns.empty() && !rows.empty()) {
      apply_matches(find_matches(std::move(rows), std::move(columns), table_time, clock_.tick, work_));
    }
    for (const Index column : vertex.out) {
      const Index owner = place(column).owner;
      if (owner == kNoIndex) continue;
      place(column).column_group = place(owner).row_group;
      place(column).likely_column_group = place(owner).likely_row_group;
    }
    settle_groups(vertex, open);
  }

  void mark_single_paths() {
    std::vector<Indices> owned(graph_.arcs.size());
    Indices pending;
    for (Index index = 0; index < graph_.arcs.size(); ++index) {
      if (!arc(index).measured) continue;
      if (arc(index).caller == kNoIndex) pending.push_back(index);
      if (place(index).owner != kNoIndex) owned[place(index).owner].push_back(index);
    }
    for (size_t next = 0; next < pending.size(); ++next) {
      const Indices& below = owned[pending[next]];
      place(pending[next]).has_one_path = true;
      pending.insert(pending.end(), below.begin(), below.end());
    }
  }

  Group weigh_table(const Vertex& vertex) const {
    double excess = 0;
    bool rows_measured = true;
    bool columns_measured = true;
    for (const Index row : vertex.in) {
      excess += arc(row).onward();
      rows_measured &= arc(row).measured;
    }
    for (const Index column : vertex.out) {
      if (arc(column).timed) excess -= arc(column).total;
      columns_measured &= arc(column).measured;
    }
    const double slack = rounding_slack(2 * vertex.in.size() + vertex.out.size());
    if (vertex.inconsistent || (rows_measured && excess < -slack)) {
      return {Group::Balance::kContradictory, std::abs(excess)};
    }
    if (rows_measured && columns_measured && excess > slack) return {Group::Balance::kTimeMissing, excess};
    return {};
  }

  // One call cannot be divided, so it belongs to the only row that has room for it.
  void settle_single_calls(const Vertex& vertex) {
    Indices singles;
    for (const Index column : vertex.out) {
      if (arc(column).calls == 1 && arc(column).measured) singles.push_back(column);
    }
    merge_sort(singles.begin(), singles.end(), [&](Index a, Index b) { return arc(a).total > arc(b).total; });
    const double slack = clock_.fine ? 0 : rounding_slack(vertex.out.size());
    for (const Index column : singles) {
      if ((work_ -= static_cast<int64_t>(vertex.in.size())) < 0) return;
      Index roomy = kNoIndex;
      for (const Index row : vertex.in) {
        const double room = arc(row).measured ? row_left(row) : arc(row).total;
        if (row == column || (arc(row).timed && room + slack < arc(column).total)) continue;
        if (std::exchange(roomy, row) != kNoIndex) return;  // smaller calls fit both rows too
      }
      if (roomy == kNoIndex) return;
      place(column).owner = roomy;
      owned_time_[roomy] += arc(column).total;
    }
  }

  void apply_matches(const std::vector<Match>& matches) {
    // Chance rarely strikes twice: each further good match in a table speaks for a dispatcher.
    const auto is_good = [](const Match& match) { return match.chance < 0.01; };
    const auto good = static_cast<double>(std::count_if(matches.begin(), matches.end(), is_good));
    const double support = std::clamp((good - 1) * (good - 1), 1.0, 100.0);
    constexpr double kCountSupport = 5;
    for (const Match& match : matches) {
      const double limit = kProvenChance * support * (counts_agree(match) ? kCountSupport : 1);
      const bool proven = clock_.fine && match.chance <= limit;
      const Index group = new_group();
      for (const Term& row : match.rows) {
        place(row.arc).likely_row_group = group;
        if (proven) place(row.arc).row_group = group;
      }
      for (const Term& column : match.columns) {
        place(column.arc).likely_column_group = group;
        if (proven) place(column.arc).column_group = group;
      }
    }
  }

  // A group with one row owns its columns. A group with one column divides it among its rows.
  void settle_groups(const Vertex& vertex, Index first_group) {
    std::vector<Indices> rows(proof_.groups.size() - first_group);
    std::vector<Indices> columns(rows.size());
    for (const Index row : vertex.in) rows[place(row).row_group - first_group].push_back(row);
    for (const Index column : vertex.out) {
      const bool free = place(column).owner == kNoIndex && (arc(column).total > 0 || !arc(column).timed);
      if (free) columns[place(column).column_group - first_group].push_back(column);
    }
    for (Index i = 0; i < rows.size(); ++i) {
      const Group::Balance balance = proof_.groups[first_group + i].balance;
      if (balance == Group::Balance::kContradictory) continue;
      const auto is_measured = [&](Index index) { return arc(index).measured; };
      if (rows[i].size() == 1) {
        for (const Index column : columns[i]) place(column).owner = rows[i].front();
        if (balance == Group::Balance::kSound) split_relay(rows[i].front(), columns[i]);
      } else if (columns[i].size() == 1 && balance == Group::Balance::kSound &&
                 is_measured(columns[i].front()) &&
                 std::all_of(rows[i].begin(), rows[i].end(), is_measured)) {
        divide(columns[i].front(), rows[i]);
      }
    }
  }

  void divide(Index column, const Indices& rows) {
    if (place(column).row_group != kNoIndex) return;  // on a cycle, its callee's table can be solved already
    std::vector<double> times;
    times.reserve(rows.size());
    for (const Index row : rows) times.push_back(row_left(row));
    const double excess = std::accumulate(times.begin(), times.end(), -arc(column).total);
    if (std::abs(excess) > (graph_.adds_up ? 0 : rounding_slack(2 * rows.size()))) return;
    times = apportion(arc(column).total, std::move(times));
    for (size_t i = 0; i < rows.size(); ++i)
      parts_[column].push_back({rows[i], times[i], arc(rows[i]).calls});
  }

  void split_if_self_is_known(Index row) {
    if (parts_[row].empty() || (arc(row).self != 0 && arc(row).self != arc(row).total)) return;
    std::vector<double> self;
    for (const Term& part : parts_[row]) self.push_back(arc(row).self == 0 ? 0 : part.time);
    split(row, self);
  }

  void split_relay(Index row, const Indices& callees) {
    const std::vector<Term> parts = parts_[row];
    if (!clock_.fine || parts.empty() || callees.size() < parts.size()) return;
    std::vector<Term> columns;
    for (const Index callee : callees) {
      if (!arc(callee).measured) return;
      columns.push_back(column_term(callee));
    }
    if (calls_in(parts) != static_cast<double>(arc(row).calls) || sum_of(columns) != arc(row).onward())
      return;
    const Indices part_of = match_through_relay(parts, columns, arc(row).self, work_);
    if (part_of.empty()) return;
    std::vector<double> self;
    self.reserve(parts.size());
    for (const Term& part : parts) self.push_back(part.time);
    for (size_t i = 0; i < columns.size(); ++i) self[part_of[i]] -= columns[i].time;
    const Indices pieces = split(row, self);
    if (pieces.empty()) return;
    for (const Index piece : pieces) put_row(piece, new_group());
    for (size_t i = 0; i < columns.size(); ++i) {
      place(callees[i]).owner = pieces[part_of[i]];
      put_column(callees[i], place(pieces[part_of[i]]).row_group);
    }
  }

  // Replaces an arc by one for each of its parts. The first keeps its index.
  Indices split(Index whole, const std::vector<double>& self) {
    const std::vector<Term> parts = std::exchange(parts_[whole], {});
    if (graph_.arcs.size() + parts.size() > arc_limit_) return {};
    Indices pieces;
    for (size_t i = 0; i < parts.size(); ++i) {
      Arc piece = arc(whole);
      piece.calls = piece.primitive_calls = kUnknownCount;
      piece.is_piece = true;
      piece.self = self[i];
      piece.total = parts[i].time;
      if (i == 0) graph_.arcs[whole] = piece;
      pieces.push_back(i == 0 ? whole : graph_.add(piece));
      fit_to_arcs();
      const Placement owner = place(parts[i].arc);
      place(pieces.back()) = {.column_group = owner.row_group,
                              .likely_column_group = owner.likely_row_group,
                              .owner = parts[i].arc};
    }
    return pieces;
  }

  ArcGraph& graph_;
  Clock clock_;
  size_t arc_limit_;
  int64_t work_ = kMatchingWork;
  Proof proof_;
  std::vector<std::vector<Term>> parts_;  // by column: its time under each row, where all of that is known
  std::vector<double> owned_time_;        // by row: the time of the single calls settled under it
};

}  // namespace

Proof prove(ArcGraph& graph, const Clock& clock) { return Prover(graph, clock).run(); }

}  // namespace truestack::graph
