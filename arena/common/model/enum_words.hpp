#pragma once

#include <string>
#include <vector>

namespace congkak::arena {

/// The first `count` enumerators as to_string spells them, then `more`.
template <typename Enum>
std::vector<std::string> enum_words(int count, const std::vector<std::string>& more = {}) {
  std::vector<std::string> words;
  words.reserve(static_cast<std::size_t>(count) + more.size());
  for (int i = 0; i < count; ++i) words.emplace_back(to_string(static_cast<Enum>(i)));
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace congkak::arena
