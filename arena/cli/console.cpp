#include "arena/cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"

namespace congkak::arena {
namespace {

std::mutex error_stream_mutex;
std::size_t status_width = 0;

bool is_terminal(int fd) {
  const char* kind = std::getenv("TERM");
  return isatty(fd) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool has_colour(int fd) {
  const char* no_colour = std::getenv("NO_COLOR");
  return is_terminal(fd) && (no_colour == nullptr || *no_colour == '\0');
}

void print_raw(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    throw Failure(with_errno("cannot write the output"));
  }
}

void write_error_stream(std::string text, bool is_status) {
  const std::lock_guard lock(error_stream_mutex);
  const std::size_t old_width = std::exchange(status_width, is_status ? display_width(text) : 0);
  if (old_width > 0) text.insert(0, '\r' + std::string(old_width, ' ') + '\r');
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void say(std::string_view label, std::string_view colour, std::string_view text) {
  std::fflush(stdout);  // keeps the two streams in order; flush_output reports a failure
  std::string line(label);
  if (!label.empty() && has_colour(STDERR_FILENO)) line = std::string(colour) + line + "\x1b[0m";
  write_error_stream(line + printable_lines(text) + "\n", false);
}

}  // namespace

void print(std::string_view text) { print_raw(printable_lines(text)); }

std::int64_t print_sheet(const Sheet& sheet, OutputFormat format) {
  return write_sheet(sheet, format, print_raw, has_colour(STDOUT_FILENO));
}

void print_record(const Value::Object& record, OutputFormat format) {
  if (format == OutputFormat::json) {
    print_raw(to_json(record) + "\n");
    return;
  }
  std::vector<Column> columns;
  Row row;
  for (const auto& member : record) {
    columns.push_back({member.key});
    row.push_back(member.value);
  }
  print_sheet(sheet_of(columns, {row}), format);
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw Failure(with_errno("cannot write the output"));
  }
}

void note(std::string_view text) { say("", "", text); }

void warn(std::string_view text) { say("warning: ", "\x1b[33m", text); }

void complain(std::string_view text) { say("congkak: ", "\x1b[31m", text); }

bool has_status_line() { return is_terminal(STDERR_FILENO); }

void show_status(std::string_view text) {
  if (!has_status_line()) return;
  winsize window{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  const std::size_t width = known ? window.ws_col : 80;
  // Cut to the terminal's width, because a line that wraps cannot be overwritten.
  std::string line = printable(text);
  while (display_width(line) >= width || !is_utf8(line)) line.pop_back();
  write_error_stream(line, !line.empty());
}

}  // namespace congkak::arena
