#include "arena/common/chosen_names.hpp"

#include <algorithm>

#include "arena/common/model/bot_spec.hpp"
#include "arena/common/unicode.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

TakenNames::TakenNames(const std::vector<std::string>& names) {
  for (const char* name : {"organiser", "organizer"}) add(name);
  for (const std::string& name : names) add(name);
}

void TakenNames::add(const std::string& name) {
  as_written_.insert(folded(appearance(name)));
  in_lower_case_.insert(appearance(folded(name)));
}

std::optional<std::string> TakenNames::problem_with(const std::string& name) const {
  if (auto problem = bot_name_problem(name)) return problem;
  if (folded(name).empty()) return "a team's name needs a letter or a digit";
  if (as_written_.contains(folded(appearance(name))) ||
      in_lower_case_.contains(appearance(folded(name))))
    return "the name " + in_quotes(name) + " is taken, or too like one that is";
  return std::nullopt;
}

}  // namespace congkak::arena
