#include "arena/base/unicode.hpp"

#include <array>
#include <clocale>
#include <cwchar>

#include <fmt/core.h>

namespace congkak::arena {
namespace {

bool steers_a_terminal(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x61C || code == 0x200E ||
         code == 0x200F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

std::string spell_out(std::string_view text, bool keep_lines) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view before = text;
    const auto code = take_character(text);
    if (code && (!steers_a_terminal(*code) || (keep_lines && *code == '\n'))) {
      shown += before.substr(0, before.size() - text.size());
    } else if (code == U'\n') {
      shown += "\\n";
    } else if (code == U'\t') {
      shown += keep_lines ? "    " : "\\t";
    } else if (code && *code >= 0x80) {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(*code));
    } else {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(before.front()));
    }
  }
  return shown;
}

int character_width(char32_t code) {
  if (code < 0x300) return 1;
  // Output is UTF-8 whatever the user's locale, so widths come from a UTF-8 one.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  const int width = wcwidth(static_cast<wchar_t>(code));
  uselocale(previous);
  return width < 0 ? 1 : width;
}

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return std::nullopt;
  const std::size_t more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
  if (text.size() < more) return std::nullopt;
  char32_t code = lead & (0x3FU >> more);
  for (const char byte : text.substr(0, more)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | static_cast<char32_t>(byte & 0x3F);
  }
  constexpr std::array<char32_t, 4> kLeast{0, 0x80, 0x800, 0x10000};
  if (code < kLeast[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
    return std::nullopt;
  }
  text.remove_prefix(more);
  return code;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_character(text)) return false;
  }
  return true;
}

std::string to_utf8(std::string_view text) {
  std::string valid;
  valid.reserve(text.size());
  while (!text.empty()) {
    const std::string_view before = text;
    const bool fine = take_character(text).value_or(0) != 0;
    valid += fine ? before.substr(0, before.size() - text.size()) : "\xEF\xBF\xBD";
  }
  return valid;
}

std::string printable(std::string_view text) { return spell_out(text, false); }

std::string printable_lines(std::string_view text) { return spell_out(text, true); }

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    width += static_cast<std::size_t>(character_width(take_character(text).value_or('?')));
  }
  return width;
}

}  // namespace congkak::arena
