#include "model/profile_builder.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace truestack {
namespace {

constexpr std::string_view kRecordLess =
    "Record for a shorter time or at a lower rate, or open fewer files at once.";

}  // namespace

void refuse_deep_stack() {
  throw Error(concat("A stack is deeper than the limit of ", with_commas(limits::kStackDepth),
                     " frames. The file is probably damaged: record it again."));
}

std::string ProfileBuilder::clean_name(std::string_view text) {
  const bool valid = text.size() > limits::kNameBytes || is_valid_utf8(text);
  if (!valid) damage.add(Damage::kInvalidText);
  std::string name = valid ? std::string(text.substr(0, limits::kNameBytes + 1)) : to_valid_utf8(text);
  if (name.size() > limits::kNameBytes) {
    throw Error(concat("The name that starts '", escape_controls(shortened(name, 30)),
                       "' is longer than the limit of ", with_commas(limits::kNameBytes),
                       " bytes. The file is probably damaged: record it again."));
  }
  return name;
}

StringId ProfileBuilder::add_name(std::string_view text) {
  const StringId known = profile.symbols.find_string(text);
  return known ? known : profile.symbols.add_string(clean_name(text));
}

FunctionId ProfileBuilder::add_function(std::string_view name, std::string_view file, int32_t first_line,
                                        bool on_gpu) {
  const StringId name_id = add_name(name.empty() ? "[unnamed]" : name);
  const StringId file_id = file.empty() || file == "~" ? StringId() : add_name(file);
  return profile.symbols.add_function(name_id, file_id, first_line, on_gpu);
}

void ProfileBuilder::add_metric(Metric metric, const MetricInfo& info) {
  std::optional<MetricInfo>& known = profile.metrics[metric];
  if (!known) known = info;
  if (known->unit != info.unit) {
    throw Error(concat("Weights in ", reported_unit(info.unit), " cannot be added to weights in ",
                       reported_unit(known->unit), ": the units differ. Open them one at a time."));
  }
  known->per_line_only |= info.per_line_only;
  if (known->meaning != info.meaning) known->meaning = "measured in different ways in the merged files";
}

ThreadId ProfileBuilder::add_thread(ThreadInfo info) {
  if (profile.threads.size() >= limits::kThreads) {
    throw Error(concat("The profile has more than the limit of ", with_commas(limits::kThreads), " threads. ",
                       kRecordLess));
  }
  info.name = clean_name(info.name);
  info.process = clean_name(info.process);
  if (!keep_order_) info.timing = Timing::kNone;
  profile.threads.push_back({std::move(info)});
  return ThreadId(profile.threads.size() - 1);
}

void ProfileBuilder::add_sample(ThreadId id, StackId stack, const Weights& weights, double start) {
  Thread& target = thread(id);
  size_t row = target.stacks.size();
  if (target.timing == Timing::kNone) {
    const uint32_t sum = summed_index_.intern(pair_key(id.index, stack.index));
    if (sum == summed_rows_.size()) summed_rows_.push_back(static_cast<uint32_t>(row));
    row = summed_rows_[sum];
  } else if (target.timing == Timing::kOrdered) {
    target.starts.push_back(row == 0 ? 0 : target.starts.back() + target.weight(target.clock, row - 1));
  } else {
    target.starts.push_back(start);
  }
  if (row == target.stacks.size()) target.stacks.push_back(stack);
  for (const Metric metric : kMetrics) {
    if (weights[metric] == 0) continue;
    Column<double>& column = target.weights[metric];
    if (column.size() <= row) column.resize(row + 1);
    column[row] += weights[metric];
  }
}

void ProfileBuilder::add_sample(ThreadId id, StackId stack, Metric metric, double weight, double start) {
  Weights weights;
  weights[metric] = weight;
  add_sample(id, stack, weights, start);
}

void ProfileBuilder::add_source(std::string_view file, std::string_view text) {
  const auto [source, added] = profile.sources.try_emplace(clean_name(file));
  if (!added) return;
  source->second = to_valid_utf8(text);
  source_bytes_ += source->first.size() + source->second.size() + sizeof *source;
}

void ProfileBuilder::add_sentence(std::vector<std::string>& list, std::string_view text) {
  constexpr size_t kMostSentences = 40;
  constexpr size_t kLongestSentence = 2000;
  if (list.size() > kMostSentences) return;
  const std::string sentence = to_valid_utf8(shortened(text, kLongestSentence));
  if (std::find(list.begin(), list.end(), sentence) != list.end()) return;
  list.push_back(list.size() < kMostSentences ? sentence : "There are more than can be listed here.");
}

void ProfileBuilder::check_size(size_t reader_bytes) const {
  if (profile.stacks.size() > limits::kStacks) {
    throw Error(concat("The profile has more than the limit of ", with_commas(limits::kStacks),
                       " distinct call paths. ", kRecordLess));
  }
  uint64_t bytes = uint64_t{reader_bytes} + source_bytes_ + profile.symbols.bytes() + profile.stacks.bytes() +
                   summed_index_.bytes() + summed_rows_.bytes() + graph.bytes() + counts.bytes();
  for (const Thread& each : profile.threads) bytes += each.bytes() + each.name.size() + each.process.size();
  if (bytes > limits::kProfileBytes) {
    throw Error(concat("The profile needs more than the limit of ", with_commas(limits::kProfileBytes >> 20),
                       " MiB of memory. ", kRecordLess));
  }
}

void ProfileBuilder::check_depth() const {
  if (profile.stacks.size() <= limits::kStackDepth) return;
  std::vector<uint32_t> depths(profile.stacks.size());
  for (size_t row = 0; row < depths.size(); ++row) {
    const StackId parent = profile.stacks[StackId(row)].parent;
    depths[row] = parent ? depths[parent.index] + 1 : 1;
    if (depths[row] > limits::kStackDepth) refuse_deep_stack();
  }
}

Profile ProfileBuilder::finish() {
  check_size(0);
  check_depth();
  for (const std::string& warning : damage.warnings()) add_warning(warning);
  profile.graph = graph.finish();
  profile.counts = counts.finish();
  return std::move(profile);
}

}  // namespace truestack
