#pragma once

#include <string>
#include <vector>

#include "arena/store/stored_copies.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

/// Records the attempt, and the version unless the bot has it already. Returns it as stored.
BotVersion record_acceptance(const Database& database, const std::string& source,
                             const BotVersion& version, const StoredCopy& copy);
void record_refusal(const Database& database, const std::string& source, const std::string& name,
                    const std::string& reason);

/// The names under which this content was accepted.
std::vector<std::string> submitters_of(const Database& database, const std::string& hash);
/// Of the last accepted submission under `name`; empty if there is none.
std::string latest_hash(const Database& database, const std::string& name);

/// Returns whether that changed anything.
bool set_retired(const Database& database, const std::string& name, bool retired);

}  // namespace congkak::arena
