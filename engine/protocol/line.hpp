#pragma once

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

  /// Calls `visit(key, value)` for each field, in order.
  template <typename Visitor>
  void for_each_field(Visitor visit) const {
    for (std::string_view rest = fields_; !rest.empty();) {
      const std::string_view field = take_token(rest);
      const auto equals = field.find('=');
      if (equals != std::string_view::npos)
        visit(field.substr(0, equals), field.substr(equals + 1));
    }
  }

 private:
  /// Removes the first token of `rest` and the spaces after it.
  static std::string_view take_token(std::string_view& rest);

  std::string_view word_;
  std::string_view fields_;
};

}  // namespace congkak::protocol
