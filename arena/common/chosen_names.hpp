#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace congkak::arena {

/// The names that an entrant may not choose for a team or an alias, nor any that could be mistaken
/// for one. Case, accents and punctuation make no difference. The organiser's is always taken.
class TakenNames {
 public:
  explicit TakenNames(const std::vector<std::string>& names);

  void add(const std::string& name);
  /// Why this name cannot be had, if there is a reason: it is no bot's name, it has no letter or
  /// digit, or it is taken. The reason never tells which name it is like.
  std::optional<std::string> problem_with(const std::string& name) const;

 private:
  // Both are needed: a capital I looks like l, but it is also the capital of i.
  std::set<std::string> as_written_;
  std::set<std::string> in_lower_case_;
};

}  // namespace congkak::arena
