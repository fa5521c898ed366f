#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/profile_builder.h"

namespace truestack {

// Adds up the profiles of several files. A single one passes through untouched.
class ProfileMerger {
 public:
  explicit ProfileMerger(bool keep_order) : sum_(keep_order) {}
  // Throws if its units cannot be added to those so far.
  void add(Profile profile);
  bool empty() const { return count_ == 0; }
  Profile finish();

 private:
  void absorb(const Profile& profile);
  void absorb_metrics(const Profile& profile);
  ThreadId thread_for(const Thread& thread);

  ProfileBuilder sum_;
  std::optional<Profile> only_;
  size_t count_ = 0;
  PerMetric<size_t> files_with_metric_;
  size_t files_with_counts_ = 0;
  std::map<std::string, ThreadId> threads_by_name_;
};

}  // namespace truestack
