#pragma once

#include <cstdint>
#include <string_view>

#include "arena/reports/output/sheet.hpp"

/// Data goes to standard output, all else to standard error.
namespace congkak::arena {

/// Lines for standard output; control characters in them are spelled out. Throws Failure.
void print(std::string_view text);
/// Returns the number of rows.
std::int64_t print_sheet(const Sheet& sheet, OutputFormat format);
/// One object: as JSON, or as a table or CSV of one row.
void print_record(const Value::Object& record, OutputFormat format);
/// Throws Failure if something printed did not arrive.
void flush_output();

/// A line or a few on standard error.
void note(std::string_view text);
void warn(std::string_view text);
void complain(std::string_view text);

/// Whether standard error is a terminal that can show a status line, rewritten in place.
bool has_status_line();
/// Replaces the status line, or with empty text removes it.
void show_status(std::string_view text);

}  // namespace congkak::arena
