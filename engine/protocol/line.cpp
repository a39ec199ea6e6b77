#include "engine/protocol/line.hpp"

#include "engine/rules/text.hpp"

namespace congkak::protocol {

Line::Line(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  fields_ = trim(text);
  const Token word = take_token(fields_);
  word_ = {word.first, word.end};
}

bool Line::well_formed() const {
  return for_each_field([](std::string_view /*key*/, std::string_view /*value*/) {});
}

std::optional<std::string_view> Line::find(std::string_view key) const {
  for (std::string_view rest = fields_; !rest.empty();) {
    const Token token = take_token(rest);
    if (token.is_field() && token.key() == key) return token.value();
  }
  return std::nullopt;
}

}  // namespace congkak::protocol
