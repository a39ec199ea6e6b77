#include "arena/reports/output/sheet.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/reports/output/percent.hpp"

namespace congkak::arena {
namespace {

using Look = Column::Look;

Value row_as_object(const std::vector<Column>& columns, const Row& row) {
  Value::Object object;
  for (std::size_t i = 0; i < columns.size(); ++i) object.push_back({columns[i].key, row[i]});
  return object;
}

bool is_number(const Value& value) {
  return value.as<std::int64_t>() != nullptr || value.as<double>() != nullptr;
}

std::string plain_text(const Value& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  if (const auto* truth = value.as<bool>()) return *truth ? "yes" : "no";
  if (const auto* number = value.as<std::int64_t>()) return std::to_string(*number);
  if (const auto* number = value.as<double>()) return fmt::format("{}", *number);
  if (const auto* list = value.as<Value::List>()) {
    std::string text;
    for (const auto& item : *list) text += (text.empty() ? "" : " ") + plain_text(item);
    return text;
  }
  return value.as<Value::Object>() != nullptr ? to_json(value) : "";
}

std::string table_cell(const Value& value, Look look) {
  if (const auto* number = value.as<double>()) {
    if (look == Look::whole) return fmt::format("{:.0f}", *number);
    if (look == Look::tenths) return fmt::format("{:.1f}", *number);
    if (look == Look::signed_tenths) return fmt::format("{:+.1f}", *number);
    if (look == Look::percent) return percent_text(*number);
  }
  return printable(plain_text(value));
}

std::string csv_cell(const Value& value) {
  std::string text = printable_lines(plain_text(value));
  if (is_number(value)) return text;
  const auto first = text.find_first_not_of(" \n");
  if (first != std::string::npos &&
      std::string_view("=+-@").find(text[first]) != std::string::npos) {
    text.insert(0, 1, '\'');
  }
  // Some spreadsheets split at semicolons.
  if (text.find_first_of(",;\"\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string csv_line(const Row& row) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) line += (i == 0 ? "" : ",") + csv_cell(row[i]);
  return line + '\n';
}

/// Buffers the first rows to choose the columns' widths, and then writes each row as it comes.
class TableWriter {
 public:
  TableWriter(const std::vector<Column>& columns, const TextSink& sink, bool colour)
      : columns_(columns), sink_(sink), colour_(colour), layout_(columns.size()) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      titles_.push_back(printable(columns[i].title.empty() ? columns[i].key : columns[i].title));
      layout_[i].width = display_width(titles_[i]);
    }
  }

  void add(const Row& row) {
    std::vector<std::string>& cells = held_.emplace_back(columns_.size());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].look == Look::hidden) continue;
      cells[i] = table_cell(row[i], columns_[i].look);
      layout_[i].width = std::max(layout_[i].width, display_width(cells[i]));
      layout_[i].to_the_right |= is_number(row[i]) || columns_[i].look != Look::plain;
    }
    constexpr std::size_t kMostHeld = 2000;
    if (held_.size() == kMostHeld) flush();
  }

  void flush() {
    if (held_.empty()) return;
    if (!std::exchange(titled_, true)) {
      sink_(colour_ ? "\x1b[1m" + line_of(titles_) + "\x1b[0m\n" : line_of(titles_) + "\n");
    }
    for (const auto& cells : held_) sink_(line_of(cells) + "\n");
    held_.clear();
  }

 private:
  struct Layout {
    std::size_t width = 0;
    bool to_the_right = false;
  };

  std::string line_of(const std::vector<std::string>& cells) const {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (columns_[i].look == Look::hidden) continue;
      const std::string padding(layout_[i].width - display_width(cells[i]), ' ');
      line += layout_[i].to_the_right ? padding + cells[i] : cells[i] + padding;
      line += "  ";
    }
    return line.erase(line.find_last_not_of(' ') + 1);
  }

  const std::vector<Column>& columns_;
  const TextSink& sink_;
  bool colour_;
  bool titled_ = false;
  std::vector<Layout> layout_;
  std::vector<std::string> titles_;
  std::vector<std::vector<std::string>> held_;
};

}  // namespace

Sheet sheet_of(std::vector<Column> columns, std::vector<Row> rows) {
  return {std::move(columns), [rows = std::move(rows)](const RowVisitor& visit) {
            for (const auto& row : rows) visit(row);
          }};
}

Value to_value(const Sheet& sheet) {
  Value::List list;
  sheet.for_each_row([&](const Row& row) { list.push_back(row_as_object(sheet.columns, row)); });
  return list;
}

std::int64_t write_sheet(const Sheet& sheet, OutputFormat format, const TextSink& sink,
                         bool colour) {
  if (format == OutputFormat::excel) {
    sink("\xEF\xBB\xBF");
    format = OutputFormat::csv;
  }
  TableWriter table(sheet.columns, sink, colour);
  if (format == OutputFormat::csv) {
    Row keys;
    for (const auto& column : sheet.columns) keys.emplace_back(column.key);
    sink(csv_line(keys));
  }
  std::int64_t count = 0;
  sheet.for_each_row([&](const Row& row) {
    if (format == OutputFormat::table) {
      table.add(row);
    } else if (format == OutputFormat::csv) {
      sink(csv_line(row));
    } else {
      sink((count == 0 ? "[\n" : ",\n") + to_json(row_as_object(sheet.columns, row)));
    }
    ++count;
  });
  table.flush();
  if (format == OutputFormat::json) sink(count == 0 ? "[]\n" : "\n]\n");
  return count;
}

}  // namespace congkak::arena
