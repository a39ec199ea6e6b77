#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace congkak::protocol {

/// A line of the protocol: a word, then `key=value` fields. It points into the text it was given.
class Line {
 public:
  /// Takes a line without its newline; a byte-order mark, CR and extra spaces are fine.
  explicit Line(std::string_view text);

  /// Empty for a blank line.
  std::string_view word() const { return word_; }
  /// All that follows the word.
  std::string_view fields() const { return fields_; }
  /// Whether nothing but fields follows the word.
  bool well_formed() const;
  /// The value of the first field with this key.
  std::optional<std::string_view> find(std::string_view key) const;

  /// Calls `visit(key, value)` for each field, in order. Returns well_formed(). `usual` is only a
  /// speed hint: the keys that usually come first, in order, each with its `=`.
  template <typename Visitor, typename... Starts>
  bool for_each_field(Visitor visit, const Starts&... usual) const {
    std::string_view rest = fields_;
    (take_if(usual, rest, visit), ...);
    bool only_fields = true;
    while (!rest.empty()) {
      const Token token = take_token(rest);
      if (token.is_field()) visit(token.key(), token.value());
      only_fields &= token.is_field() && token.equals != token.first;
    }
    return only_fields;
  }

 private:
  struct Token {
    const char* first;
    const char* equals;  ///< The first `=`, or `end`.
    const char* end;

    bool is_field() const { return equals != end; }
    std::string_view key() const { return {first, equals}; }
    std::string_view value() const { return {equals + 1, end}; }
  };

  static constexpr bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

  /// Finds the first blank or `other`, scanning eight bytes at a time where possible.
  [[gnu::always_inline]] static const char* first_of(char other, const char* at, const char* end) {
    constexpr std::uint64_t kEach = 0x0101'0101'0101'0101;
    while (std::endian::native == std::endian::little && end - at >= 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, at, sizeof word);
      const std::uint64_t others = word ^ kEach * static_cast<unsigned char>(other);
      // The lowest bit of this marks the first byte that is `other`, a space, or below a space.
      const std::uint64_t marks =
          (((word - kEach * 0x21) & ~word) | ((others - kEach) & ~others)) & kEach * 0x80;
      if (marks != 0) {
        at += std::countr_zero(marks) / 8;
        break;
      }
      at += 8;
    }
    while (at != end && *at != other && !is_blank(*at)) ++at;
    return at;
  }

  /// Removes the first token of `rest`, whose `=` is at offset `equals`, and the blanks after it.
  [[gnu::always_inline]] static Token take_token(std::string_view& rest, std::size_t equals) {
    const char* const first = rest.data();
    const char* const last = first + rest.size();
    const char* const end = first_of(' ', first + equals, last);
    const char* next = end;
    while (next != last && is_blank(*next)) ++next;
    rest = {next, last};
    return {first, first + equals, end};
  }
  [[gnu::always_inline]] static Token take_token(std::string_view& rest) {
    const char* const first = rest.data();
    return take_token(rest,
                      static_cast<std::size_t>(first_of('=', first, first + rest.size()) - first));
  }

  template <typename Visitor>
  [[gnu::always_inline]] static void take_if(std::string_view start, std::string_view& rest,
                                             Visitor& visit) {
    if (rest.size() < start.size() || std::memcmp(rest.data(), start.data(), start.size()) != 0)
      return;
    start.remove_suffix(1);
    visit(start, take_token(rest, start.size()).value());
  }

  std::string_view word_;
  std::string_view fields_;
};

}  // namespace congkak::protocol
