#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace congkak::arena {

/// Removes and returns the first character of non-empty `text`. On invalid UTF-8, removes one byte
/// and returns nothing.
std::optional<char32_t> take_character(std::string_view& text);

struct DecodedText {
  std::string text;      ///< In UTF-8, with U+FFFD for what could not be decoded.
  bool damaged = false;  ///< Some bytes could not be decoded.
};

/// A file of under 2 GiB in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.
DecodedText decode_text(std::string_view bytes);

bool is_utf8(std::string_view text);

/// `text` with U+FFFD for each NUL and each byte that is not UTF-8: safe to store as text.
std::string to_utf8(std::string_view text);

/// `text` for one line of a terminal: controls, direction overrides and invalid bytes are spelled
/// out, as in `\x1b`.
std::string printable(std::string_view text);

/// The same, but with its line breaks.
std::string printable_lines(std::string_view text);

/// The terminal columns that printable text takes.
std::size_t display_width(std::string_view text);

}  // namespace congkak::arena
