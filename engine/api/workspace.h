#pragma once

#include <list>
#include <memory>
#include <optional>

#include "analysis/search.h"
#include "analysis/tree.h"

namespace truestack {

// Numbers the paths of labels that replies have named. A number keeps its meaning in every tree and scope,
// so a selection survives a change of metric, and the eviction of a tree. The root is 0.
class PathIds {
 public:
  uint32_t id_of(const std::vector<FrameId>& labels);
  uint32_t id_of(Tree& tree, NodeIndex node);
  std::vector<FrameId> labels_of(uint32_t id) const;
  // No index if the tree has no such path.
  static NodeIndex find(Tree& tree, const std::vector<FrameId>& labels);

 private:
  StackTable paths_;
};

// A subject, and the views, trees and searches of it that were used last.
class Workspace {
 public:
  explicit Workspace(Subject subject) : subject_(std::move(subject)) {}

  const Subject& subject() const { return subject_; }
  // The references last for one request, which may use up to three scopes.
  const View& view(const Scope& scope) { return *entry_for(scope).view; }
  Tree& tree(const Scope& scope, const TreeSpec& spec);
  const std::vector<FunctionId>& sorted_functions(const Scope& scope, const std::string& key);
  const Matches& matches(const Search& search);

  PathIds path_ids;
  // Whether by line, and the frame, of each label that a flame graph has had. A host needs each only once.
  KeyIndex box_labels;

 private:
  struct Entry {
    std::shared_ptr<const View> view;
    std::list<Tree> trees;
    std::list<std::pair<std::string, std::vector<FunctionId>>> orders;
  };
  Entry& entry_for(const Scope& scope);

  Subject subject_;
  std::list<Entry> entries_;
  std::optional<Matches> matches_;
};

}  // namespace truestack
