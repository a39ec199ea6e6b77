#pragma once

#include <string>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// The name of the RunLock that erase_team() holds. A host plays nothing meanwhile.
inline constexpr const char* kErasureLock = "an erasure";

struct Erasure {
  std::string neutral_name;
  std::string advice;  ///< In sentences: what only the organiser can remove.
};

/// Removes the team's sources, output and people from every file that congkak keeps for the
/// contest. Its games stay, under a neutral name. After a Failure it can be called again, with the
/// name that the team has by then. Throws InputError if there is no such team.
Erasure erase_team(const Database& database, const ContestSpec& contest, const std::string& name);

}  // namespace congkak::arena
