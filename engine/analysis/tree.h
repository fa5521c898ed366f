#pragma once

#include <vector>

#include "analysis/view.h"
#include "base/column.h"

namespace truestack {

struct TreeSpec {
  enum class Kind : uint8_t { kCalls, kInverted, kCallers, kCallees };
  Kind kind = Kind::kCalls;
  FunctionId function;  // for kCallers and kCallees
  bool by_line = false;

  bool upward() const { return kind == Kind::kInverted || kind == Kind::kCallers; }
  bool operator==(const TreeSpec&) const = default;
};

using NodeIndex = Id<struct NodeTag>;

// A call tree or a caller tree, of functions or of lines. A node stands for a set of rows of the view's
// paths, and gets its children when they are first asked for.
class Tree {
 public:
  static constexpr NodeIndex kRoot{0};

  struct Node {
    NodeIndex parent;
    FrameId label;  // in a tree of functions, the function's plain frame
    uint32_t depth = 0;
    // Going up, `self` is the weight of the stacks that end here.
    Amounts self, total;
    double x = 0;  // the extent to the left of this node in a flame graph
    Evidence evidence;
    bool folded = false;
    StackId path;  // kept here for PathIds

   private:
    friend class Tree;
    bool opened = false;
    bool members_exact = true;
    bool all_calls = false;  // every call of its function is on this path
    uint32_t first_member = 0, member_count = 0;
    uint32_t first_child = 0, child_count = 0;
  };

  // A node's children are consecutive, and the widest comes first.
  struct Children {
    uint32_t first, count;
    NodeIndex operator[](size_t i) const { return NodeIndex(first + i); }
  };

  // Of the rows behind a node, the heaviest line at one level of its path.
  struct CallingLine {
    NodeIndex node;
    int32_t line = 0;
    uint32_t other_lines = 0;
  };

  Tree(const View& view, const TreeSpec& spec);

  const View& view() const { return view_; }
  const TreeSpec& spec() const { return spec_; }
  // The reference lasts until another node is opened.
  Node& operator[](NodeIndex node) { return nodes_[node.index]; }
  FunctionId function(NodeIndex node) const {
    return node == kRoot ? FunctionId() : symbols_[nodes_[node.index].label].function;
  }
  Children children(NodeIndex node);
  bool has_children(NodeIndex node) const;
  NodeIndex child_labelled(NodeIndex node, FrameId label);
  // The labels on the way to a heavy node of this function. Empty if it has none.
  std::vector<FrameId> labels_to(FunctionId function) const;
  // From the node towards the root, at most `limit` levels.
  std::vector<CallingLine> calling_lines(NodeIndex node, size_t limit) const;

 private:
  // `origin` has the weight. Going up, `row` is the ancestor of it that has been reached.
  struct Member {
    uint32_t row, origin;
  };

  FrameId label_of(uint32_t row) const {
    return spec_.by_line ? paths_.frame[row] : symbols_[paths_.function[row]].plain_frame;
  }
  Amounts amounts_of(uint32_t origin) const {
    return spec_.kind == TreeSpec::Kind::kInverted ? paths_.self[origin] : paths_.total[origin];
  }
  bool starts_here(uint32_t row) const;
  void open(NodeIndex node);
  void gather_candidates(NodeIndex node);
  void weigh_evidence(const Node& parent, Node& child) const;
  bool graph_confirms(const Node& parent, const Node& child) const;
  void count_calls(const Node& parent, Node& child) const;

  const View& view_;
  const PathTree& paths_;
  const Symbols& symbols_;
  TreeSpec spec_;
  const GraphFacts* graph_;
  const GraphFacts* counts_;
  Column<Node> nodes_;
  std::vector<Member> members_;
  // Scratch space for `open`.
  std::vector<Member> candidates_;
  std::vector<uint32_t> group_of_candidate_;
  std::vector<uint32_t> group_of_key_;
  std::vector<Node> groups_;
};

// Calls `enter(node)` for each node below the root in preorder, going into its children if that returns true.
template <typename Enter>
void walk_tree(Tree& tree, const Enter& enter) {
  std::vector<Tree::Children> remaining{tree.children(Tree::kRoot)};
  while (!remaining.empty()) {
    Tree::Children& siblings = remaining.back();
    if (siblings.count == 0) {
      remaining.pop_back();
      continue;
    }
    const NodeIndex node = siblings[0];
    siblings = {siblings.first + 1, siblings.count - 1};
    if (enter(node)) remaining.push_back(tree.children(node));
  }
}

}  // namespace truestack
