#pragma once

#include <charconv>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace congkak {

/// Bad arguments or input. The message says where, what is wrong and what would be right.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// Puts `place` before the message, and keeps the error's type.
  void add_place(const std::string& place) {
    std::runtime_error::operator=(std::runtime_error(place + ": " + what()));
  }
};

/// Text that is not valid rules, steps, a position or a message. The message says why, but not
/// where the text came from, which only the caller knows.
class ParseError : public InputError {
 public:
  using InputError::InputError;
};

/// The whole of `text` as a decimal number that fits in T.
template <typename T = int>
std::optional<T> parse_number(std::string_view text) {
  T value{};
  const char* const first = std::to_address(text.begin());
  const char* const last = first + text.size();
  const auto [stop, error] = std::from_chars(first, last, value);
  if (error != std::errc{} || stop != last) return std::nullopt;
  return value;
}

std::string_view trim(std::string_view text);

/// The trimmed pieces between any of the `separators`, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Lowers ASCII letters and leaves other bytes alone.
std::string lowercase(std::string_view text);

/// `text` in quotes for an error message, shortened if long.
std::string in_quotes(std::string_view text);

}  // namespace congkak
