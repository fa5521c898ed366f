#pragma once

#include <string>
#include <vector>

#include "commands/terminal.h"

namespace truestack {

// Columns of figures, aligned right, followed by free text.
class TextTable {
 public:
  struct Cell {
    Cell(std::string cell_text, Tone cell_tone = Tone::kPlain)
        : text(std::move(cell_text)), tone(cell_tone) {}
    Cell(const char* cell_text) : Cell(std::string(cell_text)) {}
    std::string text;
    Tone tone;
  };

  explicit TextTable(std::FILE* stream = stdout) : stream_(stream) {}
  // `rest` is printed as it is, so it must already be printable.
  void add(std::vector<Cell> figures, std::string rest);
  void add_heading(std::vector<Cell> figures, const std::string& rest);
  std::string text() const;

 private:
  struct Row {
    std::vector<Cell> figures;
    std::string rest;
  };
  std::FILE* stream_;
  std::vector<Row> rows_;
  std::vector<size_t> widths_;
};

}  // namespace truestack
