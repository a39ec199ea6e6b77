#pragma once

#include <string>
#include <vector>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/config/yaml/setting.hpp"

namespace congkak::arena {

/// What the files of a tournament and of a contest have in common. All of these throw InputError.

/// The keys that only a contest has.
inline const std::vector<std::string> kContestKeys{"stages",   "references", "teams",
                                                   "deadline", "about",      "join_code",
                                                   "uploads",  "challenges", "ladder"};

Section top_section(const Source& source, const YamlNode& tree);
bool is_contest(const Section& top);

std::string read_tournament_name(const Section& top, const Source& source);
std::string read_database(const Section& top);
Anchor read_anchor(const Setting& setting, const std::vector<BotSpec>& bots);

/// The name, the database, and the file's own path and text.
TournamentSpec read_identity(const Section& top, const Source& source);

}  // namespace congkak::arena
