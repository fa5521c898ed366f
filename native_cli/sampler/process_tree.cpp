#include "sampler/process_tree.h"

#include <algorithm>

#include "base/error.h"
#include "sampler/target.h"

namespace truestack {
namespace {

constexpr Nanoseconds kSurveyInterval = 10 * kMillisecond;
constexpr size_t kMostProblems = 5;

}  // namespace

ProcessTree::ProcessTree(pid_t root, SamplingContext& context) : root_(root), context_(context) {
  members_.try_emplace(root, root);
}

void ProcessTree::sample(Nanoseconds now) {
  if (now >= next_survey_) survey(now);
  if (now == 0) return;  // a sample now would stand for no time

  // Each tick starts on the core where the last one ended.
  std::reverse(sampled_.begin(), sampled_.end());
  for (Member* member : sampled_) {
    if (member->sampler->sample(now)) continue;
    member->sampler->flush();
    member->sampler.reset();
    member->ran_since_probe = true;
    next_survey_ = now;
  }
  std::erase_if(sampled_, [](const Member* member) { return !member->sampler; });
}

void ProcessTree::sample_running_threads(Nanoseconds now) {
  for (Member* member : sampled_) member->sampler->sample_running_threads(now);
}

void ProcessTree::flush() {
  for (Member* member : sampled_) member->sampler->flush();
}

void ProcessTree::survey(Nanoseconds now) {
  // A child passes to another thread when its own ends, so now and then every thread is asked.
  const bool thorough = now >= next_thorough_survey_;
  if (thorough) next_thorough_survey_ = now + kSecond;

  std::vector<pid_t> to_visit;
  to_visit.reserve(members_.size());
  for (const auto& [pid, member] : members_) to_visit.push_back(pid);
  while (!to_visit.empty()) {
    const pid_t pid = to_visit.back();
    to_visit.pop_back();
    Member& member = members_.at(pid);
    if (survey_member(member, thorough, now, to_visit)) continue;
    if (!member.problem.empty() && past_problems_.size() < kMostProblems)
      past_problems_.insert(member.problem);
    root_has_ended_ |= pid == root_;
    members_.erase(pid);
  }
  next_survey_ = now + (sampled_.empty() ? kMillisecond / 2 : kSurveyInterval);
}

bool ProcessTree::survey_member(Member& member, bool thorough, Nanoseconds now,
                                std::vector<pid_t>& to_visit) {
  const pid_t pid = member.task.tid();
  std::vector<pid_t> threads;
  if (member.sampler) {
    threads = member.sampler->take_threads_that_ran();
  } else {
    // The clock of a running process moves only at the kernel's tick, too late for one that has just begun.
    const Nanoseconds cpu_time = member.cpu_clock ? read_clock(*member.cpu_clock) : -1;
    const bool is_young = now - member.image_seen_at < 2 * kSurveyInterval;
    const bool ran = std::exchange(member.cpu_time, cpu_time) != cpu_time || cpu_time < 0 || is_young;
    member.ran_since_probe |= ran;
    if (!member.ran_since_probe && !thorough) return true;
    const std::optional<TaskStatus> status = member.task.status();
    if (!status || status->is_dead()) return false;
    probe(member, *status, now);
    thorough |= ran;
  }

  for (const pid_t tid : thorough ? list_threads(pid) : threads) {
    for (const pid_t child : tid == pid ? member.task.children() : list_children(pid, tid)) {
      if (members_.try_emplace(child, child).second) to_visit.push_back(child);
    }
  }
  return true;
}

void ProcessTree::probe(Member& member, const TaskStatus& status, Nanoseconds now) {
  if (status.stack_start != member.image) {
    member.image = status.stack_start;
    member.image_seen_at = now;
    member.next_probe = now;
    member.file_searched = false;
    if (status.stack_start != 0) member.problem.clear();
  }
  if (now < member.next_probe) return;
  // It may yet load Python as a library, but that grows less likely with age.
  member.next_probe = now + std::min((now - member.image_seen_at) / 4, 500 * kMillisecond);
  member.ran_since_probe = false;

  const pid_t pid = member.task.tid();
  try {
    const bool search_file = !member.file_searched;
    const std::optional<Runtime> runtime = probe_for_python(pid, context_.tools.memory, search_file);
    member.file_searched = true;
    if (!runtime || status.stack_start == 0) return;  // the latter in the middle of an exec
    member.sampler = std::make_unique<ProcessSampler>(pid, status, *runtime, context_);
    member.problem.clear();
    sampled_.push_back(&member);
    has_found_python_ = true;
  } catch (const Error& error) {
    // Not final: a library that is still being loaded looks broken, as does a process that is ending.
    const std::optional<TaskStatus> since = member.task.status();
    if (since && since->stack_start == status.stack_start) member.problem = error.what();
  }
}

size_t ProcessTree::thread_count() const {
  size_t count = 0;
  for (const Member* member : sampled_) count += member->sampler->thread_count();
  return count;
}

std::vector<std::string> ProcessTree::problems() const {
  std::vector<std::string> problems(past_problems_.begin(), past_problems_.end());
  for (const auto& [pid, member] : members_) {
    if (!member.problem.empty() && problems.size() < kMostProblems) problems.push_back(member.problem);
  }
  return problems;
}

}  // namespace truestack
