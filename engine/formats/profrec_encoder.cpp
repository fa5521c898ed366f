#include "formats/profrec_encoder.h"

#include <cmath>
#include <set>
#include <utility>

#include "base/crc32.h"
#include "base/text.h"
#include "formats/profrec_format.h"

namespace truestack {
namespace {

template <typename T>
void append_little_endian(std::string& out, T value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

void ProfrecEncoder::put_number(uint64_t value) {
  for (; value >= 0x80; value >>= 7) put_byte(value | 0x80);
  put_byte(value);
}

void ProfrecEncoder::put_signed(int64_t value) {
  put_number(static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63));
}

void ProfrecEncoder::put_amount(double value) {
  if (value >= 0 && value < 9e15 && value == std::floor(value)) {
    const auto whole = static_cast<uint64_t>(value);
    return put_number(whole % 1000 == 0 ? (whole / 1000) << 2 | profrec::kThousands
                                        : whole << 2 | profrec::kWhole);
  }
  put_number(profrec::kDouble);
  append_little_endian(records_, value);
}

void ProfrecEncoder::put_text(std::string_view text) {
  put_number(text.size());
  records_ += text;
}

void ProfrecEncoder::put_tally(const CallTally& tally) {
  put_signed(tally.calls);
  put_signed(tally.primitive_calls);
  put_amount(tally.self);
  put_amount(tally.total);
}

void ProfrecEncoder::define_metric(Metric metric, Unit unit, std::string_view meaning, bool per_line_only) {
  put_byte(profrec::kMetric);
  put_number(static_cast<uint8_t>(metric));
  put_number(static_cast<uint8_t>(unit));
  put_number(per_line_only);
  put_text(meaning);
}

FunctionId ProfrecEncoder::define_function(std::string_view name, std::string_view file, int32_t first_line,
                                           bool on_gpu) {
  put_byte(profrec::kFunction);
  put_text(name);
  put_text(file);
  put_signed(first_line);
  put_number(on_gpu);
  return FunctionId(functions_++);
}

FrameId ProfrecEncoder::define_frame(FunctionId function, int32_t line) {
  put_byte(profrec::kFrame);
  put_number(function.index);
  put_number(std::max(line, 0));
  return FrameId(frames_++);
}

StackId ProfrecEncoder::define_stack(StackId parent, FrameId frame) {
  const uint32_t distance = parent ? stacks_ - parent.index : 0;
  put_byte(distance == 1 ? profrec::kChildStack : profrec::kStack);
  if (distance != 1) put_number(distance);
  put_number(frame.index);
  return StackId(stacks_++);
}

ThreadId ProfrecEncoder::define_thread(std::string_view name, std::string_view process, int64_t pid,
                                       int64_t tid) {
  return define_thread(
      {std::string(name), std::string(process), pid, tid, Timing::kClock, Metric::kWall, true});
}

ThreadId ProfrecEncoder::define_thread(const ThreadInfo& info) {
  put_byte(profrec::kThread);
  put_text(info.name);
  put_text(info.process);
  put_signed(info.pid);
  put_signed(info.tid);
  put_number(static_cast<uint8_t>(info.timing));
  put_number(static_cast<uint8_t>(info.clock));
  put_number(info.states_measured);
  const ThreadId id(threads_++);
  clocks_[id.index % clocks_.size()] = {id, 0, info.clock, info.timing == Timing::kClock};
  return id;
}

void ProfrecEncoder::rename_thread(ThreadId thread, std::string_view name, std::string_view process) {
  put_byte(profrec::kThreadName);
  put_number(thread.index);
  put_text(name);
  put_text(process);
}

void ProfrecEncoder::add_sample(ThreadId thread, StackId stack, double start, const Weights& weights) {
  ThreadClock& clock = clocks_[thread.index % clocks_.size()];
  if (clock.thread != thread) clock = {thread, HUGE_VAL};
  const bool cpu_is_wall = weights[Metric::kCpu] == weights[Metric::kWall];
  uint8_t tag = profrec::kSample | (cpu_is_wall ? profrec::kSampleCpuIsWall : 0);
  if (thread != last_thread_) tag |= profrec::kSampleHasThread;
  if (clock.has_starts && start != clock.end) tag |= profrec::kSampleHasStart;
  for (const Metric metric : kMetrics) {
    if (weights[metric] != 0 && !(metric == Metric::kCpu && cpu_is_wall))
      tag |= 1 << static_cast<int>(metric);
  }
  put_byte(tag);
  if (tag & profrec::kSampleHasThread) put_number(thread.index);
  if (tag & profrec::kSampleHasStart) put_amount(start);
  put_number(stack ? stack.index + 1 : 0);
  for (const Metric metric : kMetrics) {
    if (tag & 1 << static_cast<int>(metric)) put_amount(weights[metric]);
  }
  last_thread_ = thread;
  clock.end = start + weights[clock.metric];
}

void ProfrecEncoder::add_source(std::string_view file, std::string_view text) {
  put_byte(profrec::kSource);
  put_text(file);
  put_text(text);
}

void ProfrecEncoder::add_note(std::string_view text) {
  put_byte(profrec::kNote);
  put_text(text);
}

void ProfrecEncoder::add_warning(std::string_view text) {
  put_byte(profrec::kWarning);
  put_text(text);
}

void ProfrecEncoder::add_call_counts(std::string_view pstats) {
  put_byte(profrec::kPstatsCounts);
  put_text(pstats);
}

void ProfrecEncoder::add_graph_entry(const CallGraph::Entry& entry, bool counts_only) {
  put_byte(profrec::kGraphEntry);
  put_number(counts_only);
  put_number(entry.function.index);
  put_tally(entry.tally);
}

void ProfrecEncoder::add_graph_edge(const CallGraph::Edge& edge, bool counts_only) {
  put_byte(profrec::kGraphEdge);
  put_number(counts_only);
  put_number(edge.caller.index);
  put_number(edge.callee.index);
  put_tally(edge.tally);
  put_signed(edge.samples);
}

void ProfrecEncoder::finish() { put_byte(profrec::kEnd); }

std::string ProfrecEncoder::take_block() {
  std::string bytes;
  if (!std::exchange(header_written_, true)) {
    bytes = profrec::kMagic;
    append_little_endian(bytes, profrec::kVersion);
  }
  if (records_.empty()) return bytes;
  append_little_endian(bytes, static_cast<uint32_t>(records_.size()));
  append_little_endian(bytes, crc32_of(records_));
  bytes += records_;
  records_.clear();
  return bytes;
}

void write_profrec(const Profile& profile, const ByteSink& sink) {
  ProfrecEncoder out;
  const auto flush_if_full = [&] {
    if (out.pending_bytes() >= (64 << 10)) sink(out.take_block());
  };
  for (const Metric metric : kMetrics) {
    if (const auto& info = profile.metrics[metric])
      out.define_metric(metric, info->unit, info->meaning, info->per_line_only);
  }
  for (const std::string& note : profile.notes) out.add_note(note);
  std::set<std::string_view> origins{"profrec"};
  for (const auto& file : profile.files) {
    if (origins.insert(file.format).second) out.add_note(concat("Converted from ", file.format, "."));
  }
  for (const std::string& warning : profile.warnings) out.add_warning(warning);
  // Defined in the profile's own order, everything keeps its id.
  const Symbols& symbols = profile.symbols;
  for (size_t row = 0; row < symbols.frame_count(); ++row, flush_if_full()) {
    const auto [id, line] = symbols[FrameId(row)];
    if (line == 0)
      out.define_function(symbols.name(id), symbols.file(id), symbols[id].first_line,
                          symbols[id].kind == FunctionKind::kGpu);
    out.define_frame(id, line);
  }
  for (size_t row = 0; row < profile.stacks.size(); ++row, flush_if_full()) {
    out.define_stack(profile.stacks[StackId(row)].parent, profile.stacks[StackId(row)].frame);
  }
  for (const Thread& thread : profile.threads) {
    const ThreadId id = out.define_thread(thread);
    for (size_t sample = 0; sample < thread.stacks.size(); ++sample, flush_if_full()) {
      out.add_sample(id, thread.stacks[sample], thread.starts.empty() ? 0 : thread.starts[sample],
                     thread.weights_of(sample));
    }
  }
  for (const CallGraph* graph : {&profile.graph, &profile.counts}) {
    for (size_t i = 0; i < graph->entries.size(); ++i, flush_if_full())
      out.add_graph_entry(graph->entries[i], graph == &profile.counts);
    for (size_t i = 0; i < graph->edges.size(); ++i, flush_if_full())
      out.add_graph_edge(graph->edges[i], graph == &profile.counts);
  }
  for (const auto& [file, text] : profile.sources) {
    out.add_source(file, text);
    flush_if_full();
  }
  out.finish();
  sink(out.take_block());
}

}  // namespace truestack
