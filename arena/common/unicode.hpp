#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace congkak::arena {

/// Removes and returns the first character of non-empty `text`. On invalid UTF-8, removes one byte
/// and returns nothing.
std::optional<char32_t> take_character(std::string_view& text);

/// How to read a file that is in no form of Unicode.
enum class NotUnicode : std::uint8_t {
  windows_1252,  ///< As Excel and older editors save text in Western Europe and the Americas.
  marked         ///< As UTF-8, with U+FFFD for each byte that does not fit.
};

/// The text of a file of under 2 GiB, as UTF-8 without a byte-order mark. The file may be in UTF-8,
/// UTF-16 or UTF-32.
std::string decode_text(std::string_view bytes, NotUnicode otherwise = NotUnicode::windows_1252);

bool is_utf8(std::string_view text);

/// With each accent joined to its letter (NFC), where macOS writes them apart. Text that is not
/// UTF-8 stays as it is.
std::string composed(std::string_view text);

/// Only the letters and digits, in lower case and without accents: what two spellings of a name
/// share.
std::string folded(std::string_view text);

/// What the text looks like, for comparing only: Unicode's skeleton, in which a Cyrillic `а` is a
/// Latin one and `1` is `l`. Invisible characters and extra spaces are left out, so it is empty for
/// blank text.
std::string appearance(std::string_view text);

/// Whether `one` comes first in a list for people: whatever the case and accents, and `bot9` before
/// `bot10`.
bool sorts_before(std::string_view one, std::string_view other);

/// `text` with U+FFFD for each NUL and each byte that is not UTF-8: safe to store as text.
std::string to_utf8(std::string_view text);

/// `text` for one line of a terminal: controls, direction overrides and invalid bytes are spelled
/// out, as in `\x1b`.
std::string printable(std::string_view text);

/// Like printable(), but it keeps line breaks.
std::string printable_lines(std::string_view text);

/// The terminal columns that printable text takes.
std::size_t display_width(std::string_view text);

}  // namespace congkak::arena
