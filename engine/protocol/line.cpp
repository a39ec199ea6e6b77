#include "engine/protocol/line.hpp"

#include <cstdint>
#include <cstring>

#include "engine/rules/text.hpp"

namespace congkak::protocol {
namespace {

/// Whether any of these eight bytes is a space or below it.
bool may_hold_space(const char* bytes) {
  constexpr std::uint64_t kEach = 0x0101'0101'0101'0101;
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return ((word - kEach * 0x21) & ~word & kEach * 0x80) != 0;
}

}  // namespace

Line::Line(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  fields_ = trim(text);
  word_ = take_token(fields_);
}

bool Line::well_formed() const {
  for (std::string_view rest = fields_; !rest.empty();) {
    const auto equals = take_token(rest).find('=');
    if (equals == 0 || equals == std::string_view::npos) return false;
  }
  return true;
}

std::optional<std::string_view> Line::find(std::string_view key) const {
  for (std::string_view rest = fields_; !rest.empty();) {
    const std::string_view field = take_token(rest);
    if (field.size() > key.size() && field[key.size()] == '=' && field.starts_with(key)) {
      return field.substr(key.size() + 1);
    }
  }
  return std::nullopt;
}

std::string_view Line::take_token(std::string_view& rest) {
  const auto is_space = [](char letter) { return letter == ' ' || letter == '\t'; };
  std::size_t end = 0;
  while (end + 8 <= rest.size() && !may_hold_space(rest.data() + end)) end += 8;
  while (end < rest.size() && !is_space(rest[end])) ++end;
  const std::string_view token = rest.substr(0, end);
  while (end < rest.size() && is_space(rest[end])) ++end;
  rest.remove_prefix(end);
  return token;
}

}  // namespace congkak::protocol
