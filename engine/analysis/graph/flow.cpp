#include "analysis/graph/flow.h"

#include <cmath>
#include <utility>

#include "analysis/graph/apportion.h"
#include "analysis/graph/levelling.h"

namespace truestack::graph {
namespace {

constexpr double kFlowWork = 3e5;  // arc visits for each stage of balancing

// A guess at the time in an arc's nested calls, which its total counts only once. Recursion usually branches,
// so its depth grows far more slowly than its calls.
double nested_time(const Arc& arc) {
  if (arc.measured || !arc.timed || arc.primitive_calls <= 0 || arc.calls <= arc.primitive_calls) return 0;
  const double ratio = static_cast<double>(arc.calls) / static_cast<double>(arc.primitive_calls);
  return arc.total * std::min(5.0, 7 * (std::sqrt(std::sqrt(ratio)) - 1));
}

class Balancer {
 public:
  Balancer(const ArcGraph& graph, const Proof& proof)
      : arcs_(graph.arcs),
        placements_(proof.placements),
        junctions_(proof.groups.size()),
        onward_(arcs_.size()),
        weight_(arcs_.size()),
        depth_below_(junctions_.size()),
        position_(junctions_.size()),
        sweeps_(static_cast<int>(std::clamp(kFlowWork / static_cast<double>(arcs_.size() + 1), 4.0, 400.0))) {
    std::vector<Indices> successors(junctions_.size());
    for (Index arc = 0; arc < arcs_.size(); ++arc) {
      const Placement& place = placements_[arc];
      junctions_[place.likely_row_group].rows.push_back(arc);
      onward_[arc] = arcs_[arc].onward() + nested_time(arcs_[arc]);
      weight_[arc] = nested_time(arcs_[arc]) + arcs_[arc].total / 64 + 1e-3;
      if (place.likely_column_group == kNoIndex) continue;
      junctions_[place.likely_column_group].columns.push_back(arc);
      successors[place.likely_column_group].push_back(place.likely_row_group);
    }
    components_ = find_components(successors);
  }

  Flow run() {
    for (const Indices& members : components_.members) balance(members);
    Flow flow;
    for (Index arc = 0; arc < arcs_.size(); ++arc) {
      flow.through.push_back(through(arc));
      flow.depth.push_back(depth(arc));
    }
    flow.junctions = std::move(junctions_);
    return flow;
  }

 private:
  double through(Index arc) const { return arcs_[arc].self + onward_[arc]; }
  double depth(Index arc) const {
    return 1 + depth_below_[placements_[arc].likely_row_group] * onward_[arc] / std::max(1.0, through(arc));
  }
  double outflow(Index junction) const {
    double sum = 0;
    for (const Index column : junctions_[junction].columns) sum += through(column);
    return sum;
  }
  bool is_inner(Index arc) const {
    const Placement& place = placements_[arc];
    return place.likely_column_group != kNoIndex &&
           components_.of_vertex[place.likely_column_group] == components_.of_vertex[place.likely_row_group];
  }
  bool is_free(Index arc) const { return !arcs_[arc].measured && is_inner(arc); }

  Stiffness stiffness(Index arc) const {
    if (!arcs_[arc].measured) return Stiffness::kGuessed;
    return placements_[arc].has_one_path ? Stiffness::kProven : Stiffness::kMeasured;
  }

  void balance(const Indices& members) {
    Indices entries;
    double needed = 0;
    bool has_cycle = false;
    bool timed = true;
    for (const Index junction : members) {
      for (const Index row : junctions_[junction].rows) {
        if (!is_inner(row)) entries.push_back(row);
        timed &= arcs_[row].timed;
      }
      for (const Index column : junctions_[junction].columns) {
        has_cycle |= is_inner(column);
        needed += is_inner(column) ? arcs_[column].self : through(column);
      }
    }
    supply(entries, needed);
    if (has_cycle) {
      timed ? circulate(members) : walk_up(members);
      if (!close_gaps(members)) {
        walk_up(members);
        close_gaps(members);
      }
    }
    for (int sweep = 0; sweep < (has_cycle ? sweeps_ / 4 : 1); ++sweep) {
      for (const Index junction : members) {
        double frames = 0;
        for (const Index column : junctions_[junction].columns) frames += through(column) * depth(column);
        depth_below_[junction] = frames / std::max(1.0, outflow(junction));
      }
    }
  }

  // Makes the arcs into a component bring what it needs. Measured ones change only if they must.
  void supply(const Indices& entries, double needed) {
    Indices unmeasured;
    double rest = needed;
    for (const Index arc : entries) {
      if (arcs_[arc].measured) rest -= onward_[arc] = arcs_[arc].onward();
      if (!arcs_[arc].measured) unmeasured.push_back(arc);
    }
    const bool consistent = unmeasured.empty() ? rest == 0 : rest >= 0;
    if (consistent) rescale(unmeasured, rest);
    if (!consistent) rescale(entries, needed);
  }

  void rescale(const Indices& arcs, double sum) {
    std::vector<double> weights;
    for (const Index arc : arcs) weights.push_back(onward_[arc]);
    const std::vector<double> parts = apportion(sum, std::move(weights));
    for (size_t i = 0; i < arcs.size(); ++i) onward_[arcs[i]] = parts[i];
  }

  // Each junction passes its imbalance to the recursive arcs that enter it, and so on to their callers, until
  // surplus meets shortfall. No arc falls below its total in the file.
  void circulate(const Indices& members) {
    for (int sweep = 0; sweep < sweeps_; ++sweep) {
      for (const Index junction : members) {
        double weights = 0;
        double least = 0;
        for (const Index row : junctions_[junction].rows) {
          least += is_free(row) ? arcs_[row].onward() : onward_[row];
          if (is_free(row)) weights += weight_[row];
        }
        if (weights == 0) continue;
        const double extra = std::max(0.0, outflow(junction) - least) / weights;
        for (const Index row : junctions_[junction].rows) {
          if (is_free(row)) onward_[row] = arcs_[row].onward() + extra * weight_[row];
        }
      }
    }
  }

  // Rounds, then moves what imbalance is left along the heaviest arcs, through measured ones only if it must.
  bool close_gaps(const Indices& members) {
    const auto outside = static_cast<Index>(members.size());
    for (Index i = 0; i < members.size(); ++i) position_[members[i]] = i;
    std::vector<double> excess(members.size() + 1);
    std::vector<Pipe> pipes;
    for (const Index junction : members) {
      for (const Index row : junctions_[junction].rows) {
        const Index from = is_inner(row) ? position_[placements_[row].likely_column_group] : outside;
        pipes.push_back(
            {row, from, position_[junction], onward_[row] = std::round(onward_[row]), stiffness(row)});
        excess[position_[junction]] += onward_[row];
      }
    }
    for (const Index junction : members) excess[position_[junction]] -= outflow(junction);
    const bool closed = level_pipes(pipes, std::move(excess));
    for (const Pipe& pipe : pipes) onward_[pipe.arc] = pipe.time;
    return closed;
  }

  // For figures that cannot be balanced: every arc keeps only its share of the junction that it enters.
  void walk_up(const Indices& members) {
    for (int sweep = 0; sweep < sweeps_; ++sweep) {
      for (const Index junction : members) {
        const Indices& rows = junctions_[junction].rows;
        double inflow = 0;
        for (const Index row : rows) inflow += onward_[row];
        const double out = outflow(junction);
        for (const Index row : rows) {
          onward_[row] = inflow > 0 ? out * (onward_[row] / inflow) : out / static_cast<double>(rows.size());
        }
      }
    }
  }

  const std::vector<Arc>& arcs_;
  const std::vector<Placement>& placements_;
  std::vector<Junction> junctions_;
  Components components_;
  std::vector<double> onward_;
  std::vector<double> weight_;  // how readily a recursive arc takes extra time
  std::vector<double> depth_below_;
  Indices position_;  // of a junction in its component
  int sweeps_;
};

}  // namespace

Flow estimate_flow(const ArcGraph& graph, const Proof& proof) { return Balancer(graph, proof).run(); }

}  // namespace truestack::graph
