#include <array>

#include "analysis/breakdowns.h"
#include "base/buffered_sink.h"
#include "export/export.h"
#include "layout/flame.h"
#include "model/weight_text.h"

namespace truestack {
namespace {

constexpr int kSvgWidth = 1200;
constexpr int kSvgMargin = 12;
constexpr int kSvgHeader = 56;
constexpr int kSvgRow = 18;
constexpr uint32_t kSvgMostRows = 400;
constexpr double kSvgCharacter = 6.7;

constexpr std::string_view kSvgDefinitions =
    R"(<style>text{font:11px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace;fill:#1c2330;pointer-events:none})"
    R"(.title{font:600 15px system-ui,sans-serif}.note{font:12px system-ui,sans-serif;fill:#566072})"
    R"(g:hover rect{stroke:#1c2330}</style>)"
    R"svg(<defs><pattern id="estimated" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">)svg"
    R"(<rect width="2.5" height="7" fill="#fff" opacity=".65"/></pattern></defs>)"
    R"(<rect width="100%" height="100%" fill="#fff"/>)";

std::string_view fill_of(const Subject& subject, FunctionId function) {
  constexpr std::array<std::string_view, 5> kOwnCode{"#f7b267", "#f79d84", "#f4c95d", "#f2a65a", "#f5b8a0"};
  constexpr std::array<std::string_view, 6> kLibraries{"#9cc7e8", "#a3d5c0", "#bdb9ec",
                                                       "#9ed3dc", "#c3d89a", "#d7b5e0"};
  if (!function || subject.symbols()[function].kind == FunctionKind::kRemainder) return "#d5d9e0";
  if (subject.symbols()[function].kind == FunctionKind::kWait) return "#e6e9ee";
  const FunctionTraits& traits = subject.traits(function);
  const uint32_t hash = hash_text(traits.package);
  return traits.library ? kLibraries[hash % kLibraries.size()] : kOwnCode[hash % kOwnCode.size()];
}

std::string tooltip_of(Tree& tree, NodeIndex index, const std::string& name) {
  const View& view = tree.view();
  const Tree::Node& node = tree[index];
  const double total = node.total.weight;
  std::string text = name;
  if (const FunctionId function = tree.function(index); function && !view.symbols().file(function).empty()) {
    const int32_t line =
        tree.spec().by_line ? view.symbols()[node.label].line : view.symbols()[function].first_line;
    text += concat(" (", view.symbols().file(function), line > 0 ? concat(':', line) : "", ')');
  }
  text +=
      concat(": ", weight_text(total, view.unit()), ", ", percent_text(total, tree[Tree::kRoot].total.weight),
             "; self ", weight_text(node.self.weight, view.unit()));
  if (node.evidence.estimated()) {
    text += concat("; estimated, between ", weight_text(total - node.evidence.below, view.unit()), " and ",
                   weight_text(total + node.evidence.above, view.unit()));
  }
  return text;
}

void write_box(BufferedSink& out, Tree& tree, const FlameBox& box) {
  const double left = kSvgMargin + box.x * (kSvgWidth - 2 * kSvgMargin);
  const double width = box.width * (kSvgWidth - 2 * kSvgMargin);
  const uint32_t top = kSvgHeader + box.depth * kSvgRow;
  const std::string rect = concat("<rect x=\"", with_decimals(left, 1), "\" y=\"", top, "\" width=\"",
                                  with_decimals(width > 2 ? width - 0.6 : width, 1), "\" height=\"",
                                  kSvgRow - 1, "\" rx=\"1.5\" fill=\"");
  if (box.narrow) return out.write(rect, "#e3e6eb\"/>\n");
  const Symbols& symbols = tree.view().symbols();
  const FunctionId function = tree.function(box.node);
  const Tree::Node& node = tree[box.node];
  const std::string name(function ? symbols.name(function) : "all");
  out.write("<g><title>", escape_markup(tooltip_of(tree, box.node, name)), "</title>", rect,
            fill_of(tree.view().subject(), function), "\"/>");
  if (node.evidence.estimated()) out.write(rect, "url(#estimated)\"/>");
  if (width > 8 + 3 * kSvgCharacter) {
    const std::string label =
        function && symbols[node.label].line > 0 ? concat(name, ':', symbols[node.label].line) : name;
    out.write(
        "<text x=\"", with_decimals(left + 4, 1), "\" y=\"", top + 12, "\">",
        escape_markup(shortened(escape_controls(label), static_cast<size_t>((width - 8) / kSvgCharacter))),
        "</text>");
  }
  out.write("</g>\n");
}

}  // namespace

Warnings export_svg(const View& view, const ExportOptions& options, const ByteSink& sink) {
  Tree tree(view, {.by_line = options.lines});
  const FlameLayout layout = lay_out_flame(tree, {.pixels = 2 * kSvgWidth, .row_count = kSvgMostRows});
  const uint32_t height = kSvgHeader + layout.rows * kSvgRow + kSvgMargin;
  std::string note =
      concat(metric_name(view.metric()), ": ", weight_text(tree[Tree::kRoot].total.weight, view.unit()),
             view.unit() == Unit::kSamples ? " samples." : ".");
  if (const double exact = exact_share(view.paths()); exact < 1) {
    note += concat(" Hatched boxes are estimated from a call graph; ",
                   percent_text(std::min(exact, 0.999), 1), " of the time is on exact paths.");
  }
  Warnings warnings;
  if (layout.deeper)
    note += ' ' + warnings.emplace_back(concat("Only the first ", kSvgMostRows, " levels are drawn."));

  BufferedSink out(sink);
  out.write(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", kSvgWidth, "\" height=\"", height,
            "\" viewBox=\"0 0 ", kSvgWidth, ' ', height, "\">\n", kSvgDefinitions,
            "\n<text class=\"title\" x=\"", kSvgMargin, "\" y=\"24\">", escape_markup(options.title),
            "</text><text class=\"note\" x=\"", kSvgMargin, "\" y=\"44\">", escape_markup(note), "</text>\n");
  for (const FlameBox& box : layout.boxes) write_box(out, tree, box);
  out.write("</svg>\n");
  out.flush();
  return warnings;
}

}  // namespace truestack
