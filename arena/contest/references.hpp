#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Copies each reference that has no copy yet, or whose command has changed. Returns warnings.
/// Throws InputError for one that cannot be found.
std::vector<std::string> copy_references(const Database& database, const ContestSpec& contest,
                                         const std::stop_token& stop);

/// The references as the stage's bots, with their copies in place of their commands.
std::vector<BotSpec> copied_references(const Database& database, const ContestSpec& contest,
                                       const Stage& stage);

}  // namespace congkak::arena
