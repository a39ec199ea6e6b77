#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/database.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

/// Copies each reference that has no copy yet, or whose command has changed. Returns warnings.
/// Throws InputError for one that cannot be found.
std::vector<std::string> copy_references(const Database& database, const ContestSpec& contest,
                                         const std::stop_token& stop);

/// The references as the stage's bots, with their copies in place of their commands.
std::vector<BotSpec> copied_references(const Database& database, const ContestSpec& contest,
                                       const Stage& stage);

/// The version that a reference plays as. Nothing if its present command has not been copied yet,
/// or if it names a submission that does not exist.
std::optional<BotVersion> present_copy(const Database& database, const ContestSpec& contest,
                                       const BotSpec& reference);

}  // namespace congkak::arena
