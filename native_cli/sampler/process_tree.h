#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sampler/process_sampler.h"

namespace truestack {

// Follows a process and its descendants, and samples those that are Python. The others are watched too, for
// they may start Python or become it.
class ProcessTree {
 public:
  ProcessTree(pid_t root, SamplingContext& context);

  void sample(Nanoseconds now);
  void sample_running_threads(Nanoseconds now);
  void flush();

  bool root_has_ended() const { return root_has_ended_; }
  bool has_found_python() const { return has_found_python_; }
  size_t python_process_count() const { return sampled_.size(); }
  size_t thread_count() const;
  // Why processes that may be Python could not be sampled.
  std::vector<std::string> problems() const;

 private:
  struct Member {
    explicit Member(pid_t pid) : task(pid, pid), cpu_clock(process_cpu_clock(pid)) {}

    Task task;
    std::optional<clockid_t> cpu_clock;
    std::unique_ptr<ProcessSampler> sampler;
    Address image = 0;
    Nanoseconds image_seen_at = 0;
    Nanoseconds cpu_time = -1;
    Nanoseconds next_probe = 0;
    bool ran_since_probe = true;
    bool file_searched = false;
    std::string problem;
  };

  void survey(Nanoseconds now);
  // False if it has ended.
  bool survey_member(Member& member, bool thorough, Nanoseconds now, std::vector<pid_t>& to_visit);
  void probe(Member& member, const TaskStatus& status, Nanoseconds now);

  pid_t root_;
  SamplingContext& context_;
  std::map<pid_t, Member> members_;
  std::vector<Member*> sampled_;
  std::set<std::string> past_problems_;
  Nanoseconds next_survey_ = 0;
  Nanoseconds next_thorough_survey_ = 0;
  bool root_has_ended_ = false;
  bool has_found_python_ = false;
};

}  // namespace truestack
