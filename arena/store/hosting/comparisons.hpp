#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

/// What a host has found by comparing its teams' final versions with the bundled bots. A version
/// counts as final if it plays in a stage, if its team chose it, or else if it is the team's
/// latest. A comparison holds only under the `rules` that it was made with.
namespace congkak::arena {

/// The bundled bot that a version plays most like. The numbers are those of an Agreement.
struct Likeness {
  std::string bundled;
  double agreement = 0;
  double same = 0;
  int shared_mistakes = 0;
  bool is_complete = true;  ///< Whether the version answered to the end.
};

/// The ids of the final versions that have no comparison, those in a stage first. A team's latest
/// version is left out for its first minute, since it is often replaced at once.
std::vector<std::int64_t> uncompared_versions(const Database& database, const std::string& contest,
                                              const std::string& rules);
void store_comparison(const Database& database, const std::string& contest,
                      const std::string& rules, std::int64_t version, const Likeness& likeness);
std::int64_t count_comparisons(const Database& database, const std::string& contest,
                               const std::string& rules);

struct Lead {
  std::string team;
  int version = 0;
  Likeness likeness;
};
/// The final versions that agree with a bundled bot by half or more, the most alike first; then
/// those that did not answer to the end. There are at most 100.
std::vector<Lead> comparison_leads(const Database& database, const std::string& contest,
                                   const std::string& rules);

}  // namespace congkak::arena
