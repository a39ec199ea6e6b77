#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/reports/output/value.hpp"

namespace congkak::arena {

/// `excel` is CSV with the byte-order mark without which Excel does not read it as UTF-8.
enum class OutputFormat : std::uint8_t { table, csv, json, excel };

struct Column {
  /// How a table shows it. CSV and JSON have every column, as it is.
  enum class Look : std::uint8_t { plain, whole, tenths, signed_tenths, percent, hidden };

  std::string key;
  Look look = Look::plain;
  std::string title;  ///< In a table, where it is not the key.
};

using Row = std::vector<Value>;
using RowVisitor = std::function<void(const Row&)>;
using TextSink = std::function<void(std::string_view)>;

/// Rows under named columns. They are made while they are written, so there may be millions.
struct Sheet {
  std::vector<Column> columns;
  std::function<void(const RowVisitor&)> for_each_row;
};

Sheet sheet_of(std::vector<Column> columns, std::vector<Row> rows);

/// The rows as a list of objects, for a sheet that is part of a larger value.
Value to_value(const Sheet& sheet);

/// Text stays text: nothing in a cell can steer a terminal or become a spreadsheet's formula.
/// A table without rows is not written. Returns the number of rows.
std::int64_t write_sheet(const Sheet& sheet, OutputFormat format, const TextSink& sink,
                         bool colour = false);

}  // namespace congkak::arena
