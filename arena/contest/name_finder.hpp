#pragma once

#include <map>
#include <string>
#include <vector>

namespace congkak::arena {

/// Finds names in free text: as whole words, and whatever the case of their ASCII letters.
class NameFinder {
 public:
  /// A name is not found within a longer one of `others`, as `Blue` is within `Blue Whales`.
  NameFinder(const std::vector<std::string>& names, const std::vector<std::string>& others);

  /// The length of each name in `text`, by its offset.
  std::map<std::size_t, std::size_t> find_in(const std::string& text) const;
  std::string replaced_in(std::string text, const std::string& replacement) const;

 private:
  std::vector<std::string> names_, longer_others_;  ///< In lower case.
};

}  // namespace congkak::arena
