#include "analysis/tree.h"

#include <algorithm>
#include <utility>

namespace truestack {
namespace {

constexpr uint32_t kNoGroup = UINT32_MAX;

}  // namespace

Tree::Tree(const View& view, const TreeSpec& spec)
    : view_(view),
      paths_(view.paths()),
      symbols_(view.symbols()),
      spec_(spec),
      graph_(view.whole_graph()),
      counts_(spec.by_line ? nullptr : view.edge_calls()),
      group_of_key_(symbols_.frame_count(), kNoGroup) {
  nodes_.push_back({});
  const Children top = children(kRoot);
  for (size_t i = 0; i < top.count; ++i) nodes_[0].total += (*this)[top[i]].total;
}

bool Tree::starts_here(uint32_t row) const {
  return spec_.kind == TreeSpec::Kind::kInverted ? paths_.self[row].extent() > 0
                                                 : paths_.is_outermost(row, spec_.function);
}

void Tree::gather_candidates(NodeIndex node) {
  candidates_.clear();
  const auto add_children_of = [&](uint32_t row) {
    for (uint32_t child = row + 1; child < paths_.end[row]; child = paths_.end[child])
      candidates_.push_back({child, child});
  };
  if (node == kRoot) {
    if (spec_.kind == TreeSpec::Kind::kCalls) return add_children_of(0);
    for (uint32_t row = 1; row < paths_.size(); ++row) {
      if (starts_here(row)) candidates_.push_back({row, row});
    }
    return;
  }
  const Node& parent = nodes_[node.index];
  Member* const members = &members_[parent.first_member];
  if (!spec_.upward()) {
    for (size_t i = 0; i < parent.member_count; ++i) add_children_of(members[i].row);
    return;
  }
  // The children take over the back of this node's members, so a caller tree never needs more than one
  // member for each origin. Those whose stacks end here move to the front.
  size_t ended = 0;
  for (size_t i = 0; i < parent.member_count; ++i) {
    const Member member = members[i];
    if (const uint32_t caller = paths_.parent[member.row]) {
      candidates_.push_back({caller, member.origin});
    } else {
      members[ended++] = member;
    }
  }
}

void Tree::open(NodeIndex node) {
  gather_candidates(node);
  const auto key_of = [&](uint32_t row) {
    return spec_.by_line ? paths_.frame[row].index : paths_.function[row].index;
  };
  groups_.clear();
  // The keys are far apart in memory. In a loop of their own, their loads overlap.
  group_of_candidate_.resize(candidates_.size());
  for (size_t i = 0; i < candidates_.size(); ++i) group_of_candidate_[i] = key_of(candidates_[i].row);
  for (size_t i = 0; i < candidates_.size(); ++i) {
    const auto [row, origin] = candidates_[i];
    uint32_t& group = group_of_key_[group_of_candidate_[i]];
    if (group == kNoGroup) {
      group = static_cast<uint32_t>(groups_.size());
      groups_.emplace_back().label = label_of(row);
    }
    group_of_candidate_[i] = group;
    Node& child = groups_[group];
    const Amounts amounts = amounts_of(origin);
    child.total += amounts;
    if (!spec_.upward()) {
      child.self += paths_.self[row];
    } else if (paths_.parent[row] == 0) {
      child.self += amounts;
    }
    child.folded |= (paths_.flags[row] & PathTree::kFolded) != 0;
    ++child.member_count;
  }

  Node parent = nodes_[node.index];
  const bool in_place = spec_.upward() && node != kRoot;
  size_t next_member =
      in_place ? parent.first_member + parent.member_count - candidates_.size() : members_.size();
  if (!in_place) members_.resize(members_.size() + candidates_.size());
  for (Node& child : groups_) {
    child.first_member = static_cast<uint32_t>(next_member);
    next_member += std::exchange(child.member_count, 0);
    group_of_key_[spec_.by_line ? child.label.index : symbols_[child.label].function.index] = kNoGroup;
  }
  for (size_t i = 0; i < candidates_.size(); ++i) {
    Node& child = groups_[group_of_candidate_[i]];
    members_[child.first_member + child.member_count++] = candidates_[i];
  }
  std::sort(groups_.begin(), groups_.end(), [](const Node& a, const Node& b) {
    return a.total.extent() != b.total.extent() ? a.total.extent() > b.total.extent() : a.label < b.label;
  });

  if (node == kRoot && !paths_.evidence.empty()) {
    parent.total.weight = paths_.total.weight(0);
    parent.members_exact = std::none_of(candidates_.begin(), candidates_.end(),
                                        [&](Member member) { return paths_.estimated(member.origin); });
  }
  Node& opened = nodes_[node.index];
  opened.opened = true;
  opened.first_child = static_cast<uint32_t>(nodes_.size());
  opened.child_count = static_cast<uint32_t>(groups_.size());
  double x = parent.x;
  for (Node& child : groups_) {
    child.parent = node;
    child.depth = parent.depth + 1;
    child.x = x;
    x += child.total.extent();
    if (!paths_.evidence.empty()) weigh_evidence(parent, child);
    if (counts_ && child.evidence.calls < 0) count_calls(parent, child);
    nodes_.push_back(child);
  }
}

Tree::Children Tree::children(NodeIndex node) {
  if (!nodes_[node.index].opened) open(node);
  return {nodes_[node.index].first_child, nodes_[node.index].child_count};
}

bool Tree::has_children(NodeIndex node) const {
  const Node& parent = nodes_[node.index];
  if (parent.opened) return parent.child_count > 0;
  const Member* members = &members_[parent.first_member];
  return std::any_of(members, members + parent.member_count, [&](Member member) {
    return spec_.upward() ? paths_.parent[member.row] != 0 : paths_.end[member.row] > member.row + 1;
  });
}

NodeIndex Tree::child_labelled(NodeIndex node, FrameId label) {
  const Children all = children(node);
  for (size_t i = 0; i < all.count; ++i) {
    if ((*this)[all[i]].label == label) return all[i];
  }
  return {};
}

std::vector<FrameId> Tree::labels_to(FunctionId function) const {
  // One pass keeps the nearest row above that a path could start from (going down) or lead to (going up).
  std::vector<uint32_t> above;
  uint32_t best_upper = 0;
  uint32_t best_lower = 0;
  double best = -1;
  const bool whole = spec_.kind == TreeSpec::Kind::kCalls;
  for (uint32_t row = 1; row < paths_.size(); ++row) {
    while (!above.empty() && row >= paths_.end[above.back()]) above.pop_back();
    if (spec_.upward() ? paths_.function[row] == function : (whole ? above.empty() : starts_here(row)))
      above.push_back(row);
    if (above.empty() || !(spec_.upward() ? starts_here(row) : paths_.function[row] == function)) continue;
    if (amounts_of(row).extent() <= best) continue;
    best = amounts_of(row).extent();
    best_upper = above.back();
    best_lower = row;
  }
  std::vector<FrameId> labels;
  for (uint32_t row = best_lower; row != 0 && row >= best_upper; row = paths_.parent[row])
    labels.push_back(label_of(row));
  if (!spec_.upward()) std::reverse(labels.begin(), labels.end());
  return labels;
}

std::vector<Tree::CallingLine> Tree::calling_lines(NodeIndex node, size_t limit) const {
  const Node& last = nodes_[node.index];
  // Going up, the path starts at the origins. Going down, it ends there.
  std::vector<Member> members(members_.begin() + last.first_member,
                              members_.begin() + last.first_member + last.member_count);
  for (Member& member : members) member.row = member.origin;
  std::vector<CallingLine> lines;
  for (NodeIndex at = node; at != kRoot && lines.size() < limit; at = nodes_[at.index].parent)
    lines.push_back({at});
  if (!symbols_.has_lines()) return lines;
  const size_t skipped = spec_.upward() ? last.depth - lines.size() : 0;
  std::vector<std::pair<FrameId, double>> weights;
  for (size_t level = 0; level < skipped + lines.size(); ++level) {
    weights.clear();
    for (Member& member : members) {
      const FrameId frame = paths_.frame[std::exchange(member.row, paths_.parent[member.row])];
      auto known = std::find_if(weights.begin(), weights.end(),
                                [&](const auto& entry) { return entry.first == frame; });
      if (known == weights.end()) known = weights.insert(known, {frame, 0});
      known->second += amounts_of(member.origin).weight;
    }
    std::erase_if(weights, [&](const auto& entry) { return symbols_[entry.first].line == 0; });
    if (level < skipped || weights.empty()) continue;
    const auto heaviest = std::max_element(weights.begin(), weights.end(),
                                           [](const auto& a, const auto& b) { return a.second < b.second; });
    CallingLine& result = lines[spec_.upward() ? skipped + lines.size() - 1 - level : level];
    result.line = symbols_[heaviest->first].line;
    result.other_lines = static_cast<uint32_t>(weights.size() - 1);
  }
  return lines;
}

}  // namespace truestack
