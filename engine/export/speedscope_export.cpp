#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/selection.h"
#include "base/buffered_sink.h"
#include "export/export.h"

namespace truestack {
namespace {

std::string json_string(std::string_view text) { return nlohmann::ordered_json(text).dump(); }

// Each thread's name, with its process where there are several.
std::vector<std::string> thread_titles(const Profile& profile) {
  const std::vector<Thread>& threads = profile.threads;
  const bool several = std::any_of(threads.begin(), threads.end(), [&](const Thread& thread) {
    return thread.pid != threads[0].pid || (thread.pid == kUnknownId && thread.process != threads[0].process);
  });
  std::vector<std::string> titles;
  titles.reserve(threads.size());
  for (const Thread& thread : threads) {
    const std::string process = thread.pid == kUnknownId ? thread.process : concat("pid ", thread.pid);
    titles.push_back(several ? concat(thread.name, " [", process, ']') : thread.name);
  }
  return titles;
}

class SpeedscopeWriter {
 public:
  SpeedscopeWriter(const View& view, const ExportOptions& options, const ByteSink& sink)
      : view_(view), symbols_(view.symbols()), by_line_(options.lines), out_(sink) {
    out_.write(
        R"({"$schema":"https://www.speedscope.app/file-format-schema.json","exporter":"truestack","name":)",
        json_string(options.title), R"(,"profiles":[)");
  }

  // In the order in which they were taken, where that is known.
  void write_samples(const std::string& name, const Profile& profile, const Thread& thread) {
    const Column<double>& weights = thread.weights[view_.metric()];
    begin_profile(name, thread.timing != Timing::kNone);
    for (size_t sample = 0; sample < weights.size(); ++sample) {
      if (weights[sample] == 0) continue;
      for (StackId stack = thread.stacks[sample]; stack; stack = profile.stacks[stack].parent)
        leaf_first_.push_back(profile.stacks[stack].frame);
      write_sample(weights[sample]);
    }
    end_profile();
  }

  void write_sums(const std::string& name, const RowWeights& weights) {
    const PathTree& paths = view_.paths();
    begin_profile(name, false);
    for (const auto& [leaf, weight] : weights) {
      for (uint32_t row = leaf; row != 0; row = paths.parent[row]) leaf_first_.push_back(paths.frame[row]);
      write_sample(weight);
    }
    end_profile();
  }

  void finish() {
    if (profiles_ == 0) write_sums("all threads", {});
    out_.write(R"(],"shared":{"frames":[)");
    for (size_t i = 0; i < frames_.size(); ++i) {
      const auto [function, executing] = symbols_[frames_[i]];
      const int32_t first = std::max(symbols_[function].first_line, 0);
      out_.write(i == 0 ? "" : ",", R"({"name":)", json_string(symbols_.name(function)));
      if (!symbols_.file(function).empty()) out_.write(R"(,"file":)", json_string(symbols_.file(function)));
      if (executing > 0) out_.write(R"(,"firstLine":)", first);
      if (executing > 0 || first > 0) out_.write(R"(,"line":)", executing > 0 ? executing : first);
      out_.write('}');
    }
    out_.write("]}}\n");
    out_.flush();
  }

 private:
  void begin_profile(const std::string& name, bool in_order) {
    const Unit unit = view_.unit();
    out_.write(profiles_++ == 0 ? "" : ",", R"({"type":"sampled","name":)", json_string(name), R"(,"unit":")",
               unit == Unit::kNanoseconds ? "nanoseconds"
               : unit == Unit::kBytes     ? "bytes"
                                          : "none",
               in_order ? "\"" : R"(","order":"none")", R"(,"samples":[)");
  }

  void write_sample(double weight) {
    out_.write(weights_.empty() ? "[" : ",[");
    for (; !leaf_first_.empty(); leaf_first_.pop_back()) {
      const FrameId frame =
          by_line_ ? leaf_first_.back() : symbols_[symbols_[leaf_first_.back()].function].plain_frame;
      const uint32_t number = numbers_.intern(frame.index);
      if (number == frames_.size()) frames_.push_back(frame);
      out_.write(number, leaf_first_.size() > 1 ? "," : "");
    }
    out_.write(']');
    weights_.push_back(weight);
  }

  void end_profile() {
    double total = 0;
    out_.write(R"(],"weights":[)");
    for (size_t i = 0; i < weights_.size(); total += weights_[i++])
      out_.write(i == 0 ? "" : ",", number_text(weights_[i]));
    out_.write(R"(],"startValue":0,"endValue":)", number_text(total), '}');
    weights_ = {};
  }

  const View& view_;
  const Symbols& symbols_;
  bool by_line_;
  BufferedSink out_;
  size_t profiles_ = 0;
  KeyIndex numbers_;
  std::vector<FrameId> frames_;
  std::vector<FrameId> leaf_first_;
  Column<double> weights_;
};

}  // namespace

Warnings export_speedscope(const View& view, const ExportOptions& options, const ByteSink& sink) {
  const Profile& profile = view.subject().profile();
  const std::vector<std::string> titles = thread_titles(profile);
  SpeedscopeWriter writer(view, options, sink);
  if (profile.graph.empty() && view.scope().selection.whole() && !view.scope().filters.any()) {
    for (size_t row = 0; row < titles.size(); ++row) {
      const Thread& thread = profile.threads[row];
      if (thread_total(thread, view.metric()) > 0) writer.write_samples(titles[row], profile, thread);
    }
  } else {
    visit_thread_weights(view, [&](ThreadId id, const RowWeights& weights) {
      writer.write_sums(id ? titles[id.index] : "all threads", weights);
    });
  }
  writer.finish();
  return warn_of_unmarked_estimates(view);
}

}  // namespace truestack
