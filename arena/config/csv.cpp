#include "arena/config/csv.hpp"

#include <algorithm>

#include <boost/spirit/home/x3.hpp>

namespace congkak::arena {

CsvTable parse_csv(std::string_view text, char separator) {
  namespace x3 = boost::spirit::x3;
  // Bytes, since the library's `char_` asserts that a character is ASCII.
  const auto byte = x3::char_('\x80', '\xFF') | x3::char_('\0', '\x7F');
  const auto quoted = x3::rule<class Quoted, std::string>() =
      *x3::lit(' ') >> '"' >> *((byte - '"') | ('"' >> x3::char_('"'))) >> '"' >> *x3::lit(' ');
  const auto plain = x3::rule<class Plain, std::string>() =
      !(*x3::lit(' ') >> '"') >> *(byte - separator - '\n');
  const auto cell = x3::rule<class Cell, std::string>() = (&quoted >> quoted) | plain;

  CsvTable table;
  int line = 1;
  for (auto next = text.begin(); next != text.end() && table.broken_line == 0;) {
    const auto start = next;
    CsvRow row{line};
    if (x3::parse(next, text.end(), (cell % separator) >> ('\n' | x3::eoi), row.cells)) {
      table.rows.push_back(std::move(row));
    } else {
      table.broken_line = line;
    }
    line += static_cast<int>(std::count(start, next, '\n'));
  }
  return table;
}

}  // namespace congkak::arena
