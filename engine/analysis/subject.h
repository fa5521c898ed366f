#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/function_traits.h"
#include "analysis/graph/solver.h"
#include "analysis/graph_facts.h"
#include "model/profile.h"

namespace truestack {

// A profile, with what is derived from all of it when first needed.
class LoadedProfile {
 public:
  explicit LoadedProfile(Profile loaded) : profile(std::move(loaded)) {}
  LoadedProfile(const LoadedProfile&) = delete;

  const std::vector<SolvedNode>& solution() const;
  const GraphFacts& graph_facts() const;
  // Null if calls were not counted.
  const GraphFacts* call_counts() const;

  Profile profile;

 private:
  mutable std::optional<std::vector<SolvedNode>> solution_;
  mutable std::optional<GraphFacts> graph_facts_, count_facts_;
};

// What is being looked at: a profile, and perhaps a baseline whose functions are matched to its own.
class Subject {
 public:
  explicit Subject(std::shared_ptr<LoadedProfile> main, std::shared_ptr<LoadedProfile> baseline = nullptr);

  const std::shared_ptr<LoadedProfile>& main() const { return main_; }
  const Profile& profile() const { return main_->profile; }
  const LoadedProfile* baseline() const { return baseline_.get(); }
  // The main profile's, with the same ids, and then the functions that only the baseline has.
  const Symbols& symbols() const { return joined_ ? *joined_ : profile().symbols; }
  FunctionId from_baseline(FunctionId id) const { return from_baseline_[id.index]; }
  const FunctionTraits& traits(FunctionId id) const { return traits_[id.index]; }
  bool is_waiting(FunctionId id) const {
    return symbols()[id].kind == FunctionKind::kWait || traits(id).likely_wait;
  }

 private:
  std::shared_ptr<LoadedProfile> main_, baseline_;
  std::optional<Symbols> joined_;
  std::vector<FunctionId> from_baseline_;
  std::vector<FunctionTraits> traits_;
};

}  // namespace truestack
