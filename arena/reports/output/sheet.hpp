#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/reports/output/value.hpp"

namespace congkak::arena {

/// `excel` is CSV with a byte-order mark, which Excel needs to read UTF-8.
enum class OutputFormat : std::uint8_t { table, csv, json, excel };

struct Column {
  /// How a table shows it. CSV and JSON have every column, as it is.
  enum class Look : std::uint8_t { plain, whole, tenths, signed_tenths, percent, hidden };

  std::string key;
  Look look = Look::plain;
  std::string title;  ///< The heading in a table; empty to use the key.
};

using Row = std::vector<Value>;
using RowVisitor = std::function<void(const Row&)>;
using TextSink = std::function<void(std::string_view)>;

/// Rows under named columns. Each row is made as it is written, so millions need no more memory
/// than one.
struct Sheet {
  std::vector<Column> columns;
  std::function<void(const RowVisitor&)> for_each_row;
};

Sheet sheet_of(std::vector<Column> columns, std::vector<Row> rows);

/// The rows as a list of objects, for a sheet that is part of a larger value.
Value to_value(const Sheet& sheet);

/// Escapes the cells, so that none can control a terminal or become a spreadsheet's formula. A
/// table without rows is not written. Returns the number of rows.
std::int64_t write_sheet(const Sheet& sheet, OutputFormat format, const TextSink& sink,
                         bool colour = false);

}  // namespace congkak::arena
