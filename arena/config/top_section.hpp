#pragma once

#include <string>
#include <vector>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/config/yaml/setting.hpp"

namespace congkak::arena {

/// What the files of a tournament, a contest and a tune have in common. All of these throw
/// InputError.

/// The keys that only a contest has.
inline const std::vector<std::string> kContestKeys{"stages",  "references", "teams", "deadline",
                                                   "zone",    "late",       "about", "join_code",
                                                   "uploads", "challenges", "ladder"};

/// With the keys of a tune if the file has `parameters`, else with those of the other two.
Section top_section(const Source& source, const YamlNode& tree);
Section top_section_of_tune(const Source& source, const YamlNode& tree);
/// For a reader of any other kind of file.
void refuse_tune(const Section& top);
bool is_contest(const Section& top);

std::string read_tournament_name(const Section& top, const Source& source);
std::string read_database(const Section& top);
Anchor read_anchor(const Setting& setting, const std::vector<BotSpec>& bots);

/// What holds for the whole file: the name, the database, the machines, and its own path and text.
RunSpec read_identity(const Section& top, const Source& source);

}  // namespace congkak::arena
