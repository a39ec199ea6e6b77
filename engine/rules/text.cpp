#include "engine/rules/text.hpp"

namespace congkak {

std::string_view trim(std::string_view text) {
  const auto is_space = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
  };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (true) {
    const auto cut = text.find_first_of(separators);
    pieces.push_back(trim(text.substr(0, cut)));
    if (cut == std::string_view::npos) return pieces;
    text.remove_prefix(cut + 1);
  }
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = 120;
  if (text.size() <= length) return "'" + std::string(text) + "'";
  while (length > 0 && (text[length] & 0xC0) == 0x80) --length;  // not inside a UTF-8 character
  return "'" + std::string(text.substr(0, length)) + "...'";
}

}  // namespace congkak
