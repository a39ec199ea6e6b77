#include "arena/common/chosen_names.hpp"

#include <algorithm>

#include "arena/common/model/bot_spec.hpp"
#include "arena/common/unicode.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::optional<std::string> chosen_name_problem(const std::string& name,
                                               std::vector<std::string> taken) {
  if (auto problem = bot_name_problem(name)) return problem;
  if (folded(name).empty()) return "a team's name needs a letter or a digit";
  // Both orders are needed: a capital I looks like l, but it is also the capital of i.
  const auto as_written = [](const std::string& text) { return folded(appearance(text)); };
  const auto in_lower_case = [](const std::string& text) { return appearance(folded(text)); };
  taken.insert(taken.end(), {"organiser", "organizer"});
  if (std::ranges::count(taken, as_written(name), as_written) > 0 ||
      std::ranges::count(taken, in_lower_case(name), in_lower_case) > 0)
    return "the name " + in_quotes(name) + " is taken, or too like one that is";
  return std::nullopt;
}

}  // namespace congkak::arena
