#pragma once

#include <map>
#include <optional>
#include <string>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// What is stored of a contest beside its tournaments. `contest` is its name.

struct TeamRecord {
  std::optional<std::int64_t> deadline;  ///< Unix time, if it was moved.
  std::optional<int> final_version;      ///< Its number, if the team has chosen one.
};

/// By name; only those of which anything is stored.
std::map<std::string, TeamRecord> load_team_records(const Database& database,
                                                    const std::string& contest);
void store_deadline(const Database& database, const std::string& contest, const std::string& team,
                    std::optional<std::int64_t> deadline);
void store_final_version(const Database& database, const std::string& contest,
                         const std::string& team, std::optional<int> version);

/// The bot of each student of a course site, by the site's name and its id for them: `canvas 4413`.
std::map<std::string, std::string> load_students(const Database& database);
void store_student(const Database& database, const std::string& site_id, const std::string& bot);

struct ReferenceCopy {
  std::string written;  ///< Its command and `env` in the contest's file.
  std::int64_t version_id = 0;
};

std::optional<ReferenceCopy> find_reference(const Database& database, const std::string& contest,
                                            const std::string& name);
void store_reference(const Database& database, const std::string& contest, const std::string& name,
                     const ReferenceCopy& copy);

}  // namespace congkak::arena
