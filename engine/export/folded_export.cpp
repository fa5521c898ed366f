#include <algorithm>
#include <cmath>

#include "analysis/tree.h"
#include "base/buffered_sink.h"
#include "export/export.h"
#include "formats/frame_spelling.h"

namespace truestack {
namespace {

class FoldedWriter {
 public:
  FoldedWriter(const Symbols& symbols, bool by_line, const ByteSink& sink)
      : symbols_(symbols),
        by_line_(by_line),
        out_(sink),
        spellings_(symbols.frame_count()),
        only_lines_(symbols.function_count()) {
    for (size_t row = 0; row < symbols.frame_count(); ++row) {
      const auto [function, line] = symbols[FrameId(row)];
      if (line > 0) only_lines_[function.index] = only_lines_[function.index] == 0 ? line : -1;
    }
  }

  void write(const View& view, const std::string& thread) {
    Tree tree(view, {.by_line = by_line_});
    std::string stack = thread.empty() ? "" : without_separators(thread) + ';';
    std::vector<size_t> lengths{stack.size()};
    walk_tree(tree, [&](NodeIndex index) {
      const Tree::Node& node = tree[index];
      lengths.resize(node.depth);
      stack.resize(lengths.back());
      stack += spelling(node.label);
      const double weight = std::round(node.self.weight);
      rounded_ |= weight != node.self.weight && view.unit() == Unit::kSamples;
      if (weight > 0) out_.write(stack, ' ', with_decimals(weight, 0), '\n');
      stack += ';';
      lengths.push_back(stack.size());
      return true;
    });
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
  bool by_line_;
  BufferedSink out_;
  std::vector<std::string> spellings_;
  std::vector<int32_t> only_lines_;
  bool renamed_ = false;
  bool rounded_ = false;
};

}  // namespace

Warnings export_folded(const View& view, const ExportOptions& options, const ByteSink& sink) {
  FoldedWriter writer(view.symbols(), options.lines, sink);
  if (options.threads) {
    visit_thread_views(view, [&](ThreadId id, const View& thread) {
      writer.write(thread, id ? view.subject().profile().threads[id.index].name : "all threads");
    });
  } else {
    writer.write(view, "");
  }
  Warnings warnings = warn_of_unmarked_estimates(view);
  writer.finish(warnings);
  return warnings;
}

}  // namespace truestack
