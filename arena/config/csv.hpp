#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace congkak::arena {

struct CsvRow {
  int line = 0;
  std::vector<std::string> cells;
};

struct CsvTable {
  std::vector<CsvRow> rows;
  int broken_line = 0;  ///< Where a quote is not closed, so that the rest was not read; or 0.
};

/// RFC 4180, in text with LF.
CsvTable parse_csv(std::string_view text, char separator);

}  // namespace congkak::arena
