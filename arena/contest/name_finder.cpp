#include "arena/contest/name_finder.hpp"

#include <algorithm>
#include <cctype>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// A backslash counts as a letter, so that no escape in JSON is cut in two.
bool is_part_of_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '\\';
}

/// The length of the longest of `words` at each offset where there is one.
std::map<std::size_t, std::size_t> whole_words_in(const std::string& text,
                                                  const std::vector<std::string>& words) {
  std::map<std::size_t, std::size_t> found;
  for (const std::string& word : words) {
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
      const std::size_t end = at + word.size();
      if ((at == 0 || !is_part_of_word(text[at - 1])) &&
          (end == text.size() || std::isalnum(static_cast<unsigned char>(text[end])) == 0))
        found[at] = std::max(found[at], word.size());
    }
  }
  return found;
}

}  // namespace

NameFinder::NameFinder(const std::vector<std::string>& names,
                       const std::vector<std::string>& others) {
  for (const std::string& name : names) {
    if (!name.empty()) names_.push_back(lowercase(name));
  }
  for (const std::string& other : others) {
    std::string lower = lowercase(other);
    if (std::ranges::count(names_, lower) == 0 && !whole_words_in(lower, names_).empty())
      longer_others_.push_back(std::move(lower));
  }
}

std::map<std::size_t, std::size_t> NameFinder::find_in(const std::string& text) const {
  const std::string lower = lowercase(text);
  const auto kept = whole_words_in(lower, longer_others_);
  std::map<std::size_t, std::size_t> found;
  std::size_t end_of_last = 0;
  for (const auto& name : whole_words_in(lower, names_)) {
    const auto holds_it = [&](const auto& other) {
      return other.first <= name.first && other.first + other.second >= name.first + name.second;
    };
    if (name.first < end_of_last || std::ranges::any_of(kept, holds_it)) continue;
    found.insert(name);
    end_of_last = name.first + name.second;
  }
  return found;
}

std::string NameFinder::replaced_in(std::string text, const std::string& replacement) const {
  const auto found = find_in(text);
  for (auto name = found.crbegin(); name != found.crend(); ++name)
    text.replace(name->first, name->second, replacement);
  return text;
}

}  // namespace congkak::arena
