#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Contests and their references. `contest` is always a contest's name.

/// Adds the contest if it is new. Returns its id.
std::int64_t store_contest(const Database& database, const std::string& contest);
std::optional<std::int64_t> find_contest(const Database& database, const std::string& contest);
std::vector<std::string> contest_names(const Database& database);

/// Notes that the contest has a site. From then on, pages show others only its public results.
void mark_hosted(const Database& database, const std::string& contest);
bool has_hosted_contest(const Database& database);

void set_published(const Database& database, std::int64_t tournament, bool published);
bool is_published(const Database& database, std::int64_t tournament);
/// The names of their tournaments.
std::vector<std::string> published_stages(const Database& database, const std::string& contest);

/// Together with entrants_stamp(), this differs after any change to what a contest's stages hold
/// or should hold.
std::string stages_stamp(const Database& database);

struct ReferenceCopy {
  std::string written;  ///< Its command and `env` in the contest's file.
  std::int64_t version_id = 0;
};
std::optional<ReferenceCopy> find_reference(const Database& database, const std::string& contest,
                                            const std::string& name);
void store_reference(const Database& database, const std::string& contest, const std::string& name,
                     const ReferenceCopy& copy);

}  // namespace congkak::arena
