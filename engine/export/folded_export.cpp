#include <algorithm>
#include <cmath>

#include "base/buffered_sink.h"
#include "export/export.h"
#include "formats/frame_spelling.h"

namespace truestack {
namespace {

class FoldedWriter {
 public:
  FoldedWriter(const View& view, bool by_line, const ByteSink& sink)
      : symbols_(view.symbols()),
        counts_samples_(view.unit() == Unit::kSamples),
        out_(sink),
        spellings_(symbols_.frame_count()),
        only_lines_(symbols_.function_count()),
        stack_of_row_(view.paths().size()) {
    for (size_t row = 0; row < symbols_.frame_count(); ++row) {
      const auto [function, line] = symbols_[FrameId(row)];
      if (line > 0) only_lines_[function.index] = only_lines_[function.index] == 0 ? line : -1;
    }
    const PathTree& paths = view.paths();
    for (uint32_t row = 1; row < paths.size(); ++row) {
      stack_of_row_[row] =
          stacks_.add(stack_of_row_[paths.parent[row]],
                      by_line ? paths.frame[row] : symbols_[paths.function[row]].plain_frame);
    }
  }

  void write(const std::optional<std::string>& thread, const RowWeights& weights) {
    KeyIndex seen;
    std::vector<std::pair<StackId, double>> sums;
    for (const auto& [row, weight] : weights) {
      const uint32_t at = seen.intern(stack_of_row_[row].index);
      if (at == sums.size()) sums.emplace_back(stack_of_row_[row], 0);
      sums[at].second += weight;
    }
    const std::string prefix = thread ? without_separators(*thread) + ';' : "";
    std::vector<FrameId> leaf_first;
    for (const auto& [leaf, weight] : sums) {
      const double whole = std::round(weight);
      rounded_ |= whole != weight && counts_samples_;
      if (whole == 0) continue;
      for (StackId stack = leaf; stack; stack = stacks_[stack].parent)
        leaf_first.push_back(stacks_[stack].frame);
      out_.write(prefix);
      for (; !leaf_first.empty(); leaf_first.pop_back())
        out_.write(spelling(leaf_first.back()), leaf_first.size() > 1 ? ';' : ' ');
      out_.write(number_text(whole), '\n');
    }
  }

  void finish(Warnings& warnings) {
    out_.flush();
    if (renamed_)
      warnings.emplace_back(
          "Folded text cannot hold a semicolon or a control character in a name, so those were respelled.");
    if (rounded_)
      warnings.emplace_back("Fractions of a sample were rounded, because folded weights are whole numbers.");
  }

 private:
  std::string without_separators(std::string_view text) {
    std::string safe = escape_controls(text);
    std::replace(safe.begin(), safe.end(), ';', ',');
    if (safe.empty()) safe = "[unnamed]";
    if (safe.starts_with("# ")) safe[1] = '_';  // it would start a comment
    renamed_ |= safe != text;
    return safe;
  }

  const std::string& spelling(FrameId label) {
    std::string& text = spellings_[label.index];
    if (!text.empty()) return text;
    const auto [function, executing] = symbols_[label];
    // A folded file that was read in gives no first lines. Where it has one line for a function, that is
    // kept.
    const int32_t first =
        symbols_[function].first_line > 0 ? symbols_[function].first_line : only_lines_[function.index];
    const int32_t line = executing > 0 ? executing : first;
    const std::string_view file = symbols_.file(function);
    if (file.empty()) return text = without_separators(symbols_.name(function));
    // With no line, a file such as "profile" would be read back as part of the name.
    const bool bare = line <= 0 && split_name_then_file(concat("f (", file, ')'));
    return text = without_separators(
               concat(symbols_.name(function), " (", file, bare ? "" : concat(':', std::max(line, 0)), ')'));
  }

  const Symbols& symbols_;
  bool counts_samples_;
  BufferedSink out_;
  std::vector<std::string> spellings_;
  std::vector<int32_t> only_lines_;
  StackTable stacks_;  // as they are spelled: paths that differ only in their lines may be one
  std::vector<StackId> stack_of_row_;
  bool renamed_ = false;
  bool rounded_ = false;
};

}  // namespace

Warnings export_folded(const View& view, const ExportOptions& options, const ByteSink& sink) {
  FoldedWriter writer(view, options.lines, sink);
  if (options.threads) {
    visit_thread_weights(view, [&](ThreadId id, const RowWeights& weights) {
      writer.write(id ? view.subject().profile().threads[id.index].name : "all threads", weights);
    });
  } else {
    writer.write(std::nullopt, self_weights(view.paths()));
  }
  Warnings warnings = warn_of_unmarked_estimates(view);
  writer.finish(warnings);
  return warnings;
}

}  // namespace truestack
