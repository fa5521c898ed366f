#include "commands/text_table.h"

#include <algorithm>

namespace truestack {

void TextTable::add(std::vector<Cell> figures, std::string rest) {
  widths_.resize(std::max(widths_.size(), figures.size()));
  for (size_t i = 0; i < figures.size(); ++i)
    widths_[i] = std::max(widths_[i], display_width(figures[i].text));
  rows_.push_back({std::move(figures), std::move(rest)});
}

void TextTable::add_heading(std::vector<Cell> figures, const std::string& rest) {
  for (Cell& cell : figures) cell.tone = Tone::kBold;
  add(std::move(figures), toned(rest, Tone::kBold, stream_));
}

std::string TextTable::text() const {
  std::string out;
  for (const auto& [figures, rest] : rows_) {
    for (size_t i = 0; i < figures.size(); ++i) {
      out.append(widths_[i] - display_width(figures[i].text), ' ');
      out += toned(figures[i].text, figures[i].tone, stream_) + "  ";
    }
    out += rest + '\n';
  }
  return out;
}

}  // namespace truestack
