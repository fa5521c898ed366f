#include "analysis/graph/likely_groups.h"

#include <utility>

#include "analysis/graph/matching.h"

namespace truestack::graph {
namespace {

// Whether the rows and columns of a match of counts can also have the same time.
bool times_allow(const ArcGraph& graph, const Proof& proof, const Match& match) {
  bool recursive = false;
  const auto sum_totals = [&](const std::vector<Term>& terms) {
    double sum = 0;
    for (const Term& term : terms) {
      sum += graph.arcs[term.arc].total;
      recursive |= !graph.arcs[term.arc].measured;
    }
    return sum;
  };
  const double rows_total = sum_totals(match.rows);
  const double columns_total = sum_totals(match.columns);
  const auto row_fits = [&](const Term& row) { return graph.arcs[row.arc].onward() <= columns_total; };
  const auto column_fits = [&](const Term& column) {
    const Index owner = proof.placements[column.arc].owner;
    const auto is_owner = [&](const Term& row) { return row.arc == owner; };
    return graph.arcs[column.arc].total <= rows_total &&
           (owner == kNoIndex || std::any_of(match.rows.begin(), match.rows.end(), is_owner));
  };
  return recursive && std::all_of(match.rows.begin(), match.rows.end(), row_fits) &&
         std::all_of(match.columns.begin(), match.columns.end(), column_fits);
}

void match_table_counts(const ArcGraph& graph, Proof& proof, const Vertex& vertex, int64_t& work) {
  const auto is_nested = [&](Index arc) { return !graph.arcs[arc].measured; };
  const auto nested_row = std::find_if(vertex.in.begin(), vertex.in.end(), is_nested);
  if (nested_row == vertex.in.end()) return;
  const Index open = proof.placements[*nested_row].likely_row_group;
  bool counted = true;
  const auto collect = [&](const Indices& arcs, Index Placement::*group, std::vector<Term>& terms) {
    double calls = 0;
    for (const Index arc : arcs) {
      if (proof.placements[arc].*group != open) continue;
      counted &= graph.arcs[arc].calls > 0 && graph.arcs[arc].timed;
      calls += terms.emplace_back(Term{arc, static_cast<double>(graph.arcs[arc].calls), 1}).time;
    }
    return calls;
  };
  std::vector<Term> rows;
  std::vector<Term> columns;
  const double calls = collect(vertex.in, &Placement::likely_row_group, rows);
  if (calls != collect(vertex.out, &Placement::likely_column_group, columns) || !counted) return;
  for (const Match& match : find_matches(std::move(rows), std::move(columns), calls, 0, work)) {
    if (!times_allow(graph, proof, match)) continue;
    const auto group = static_cast<Index>(proof.groups.size());
    proof.groups.emplace_back();
    for (const Term& row : match.rows) proof.placements[row.arc].likely_row_group = group;
    for (const Term& column : match.columns) proof.placements[column.arc].likely_column_group = group;
  }
}

}  // namespace

void match_counts(const ArcGraph& graph, Proof& proof) {
  int64_t work = 2'000'000;
  for (const Vertex& vertex : graph.vertices) match_table_counts(graph, proof, vertex, work);
}

void adopt_orphans(const ArcGraph& graph, Proof& proof) {
  std::vector<bool> has_row(proof.groups.size());
  for (const Placement& place : proof.placements) has_row[place.likely_row_group] = true;
  for (const Vertex& vertex : graph.vertices) {
    const auto is_lighter = [&](Index a, Index b) { return graph.arcs[a].onward() < graph.arcs[b].onward(); };
    const Index heaviest = *std::max_element(vertex.in.begin(), vertex.in.end(), is_lighter);
    for (const Index column : vertex.out) {
      Index& group = proof.placements[column].likely_column_group;
      if (!has_row[group]) group = proof.placements[heaviest].likely_row_group;
    }
  }
}

}  // namespace truestack::graph
