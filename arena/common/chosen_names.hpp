#pragma once

#include <optional>
#include <string>
#include <vector>

namespace congkak::arena {

/// Why an entrant may not take this name or alias for a team, if there is a reason: it is no bot's
/// name, it has no letter or digit, or it could be mistaken for one of `taken` or for the
/// organiser. Case, accents and punctuation make no difference. The reason never tells which name
/// is taken.
std::optional<std::string> chosen_name_problem(const std::string& name,
                                               std::vector<std::string> taken);

}  // namespace congkak::arena
