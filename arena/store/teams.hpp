#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// What a team has been granted and has chosen for one milestone. See StoredTeam for the fields.
struct MilestoneTerms {
  std::optional<std::int64_t> extension;
  std::optional<int> chosen_version;
  std::optional<int> late_version;
};

/// A team of one contest.
struct StoredTeam {
  std::int64_t id = 0;  ///< 0 until it is stored.
  std::string name;
  /// The bot that holds its versions. It has the team's name, unless a team of another contest had
  /// that name first: then it is called like `Kancil (spring-cup)`.
  std::string bot;
  std::string alias;  ///< Empty unless `name` is a person's, which other teams must not see.
  std::optional<std::int64_t> extension;  ///< The Unix time that its deadline was moved to.
  std::optional<int> chosen_version;      ///< The number of the version that it made final.
  bool has_token = false;
  bool was_on_roster = false;  ///< Now, or at any time before.
  bool is_retired = false;
  std::optional<int> late_version;  ///< The late work that it chose for the gauntlets.
  std::map<std::string, MilestoneTerms> milestones;  ///< By the stage's name.
  bool is_erased = false;  ///< Only its games are left, and `name` is a neutral one.
  std::string draft_key;   ///< Random. Browsers keep the team's unsent code under it.

  /// What the site's standings and games call it.
  const std::string& public_name() const { return alias.empty() ? bot : alias; }
};

/// `contest` is a contest's name. The functions that write need the caller's transaction.
std::vector<StoredTeam> stored_teams(const Database& database, const std::string& contest);
StoredTeam load_stored_team(const Database& database, std::int64_t id);
/// These two find a team by its name, and by StoredTeam::public_name().
std::optional<StoredTeam> find_stored_team(const Database& database, const std::string& contest,
                                           const std::string& name);
std::optional<StoredTeam> find_team_shown_as(const Database& database, const std::string& contest,
                                             const std::string& name);
/// Above this, what takes all teams to compute may lag behind their uploads.
inline constexpr std::int64_t kManyTeams = 500;
std::int64_t count_teams(const Database& database, const std::string& contest);
/// Whether the contest's teams have at least so many versions in all.
bool has_versions(const Database& database, const std::string& contest, std::int64_t least);
/// The Unix times that any of the contest's deadlines was moved to for a team.
std::vector<std::int64_t> extension_times(const Database& database, const std::string& contest);

/// A point in the history of the database's bots and teams.
struct TeamsMark {
  std::int64_t last_change = 0;
  std::int64_t renamings = 0;
  std::int64_t last_submission_without_team = 0;

  bool operator==(const TeamsMark&) const = default;
};
TeamsMark teams_mark(const Database& database);
/// The contest's teams that are new since `mark`, or whose work, terms or choices have changed.
/// Nothing if more than that may have changed, so that all teams must be read again.
std::optional<std::vector<StoredTeam>> teams_changed_since(const Database& database,
                                                           const std::string& contest,
                                                           const TeamsMark& mark);

/// Adds the team, and its contest, if they are new.
StoredTeam store_team(const Database& database, const std::string& contest,
                      const std::string& name);

/// `milestone` is a stage's name, or empty for the contest's own deadline.
void store_extension(const Database& database, std::int64_t team, const std::string& milestone,
                     std::optional<std::int64_t> time);
void store_chosen_versions(const Database& database, std::int64_t team,
                           const std::string& milestone, std::optional<int> on_time,
                           std::optional<int> late);
/// Removes an alias that the upgrade of an old database gave only to be safe.
void drop_guessed_alias(const Database& database, const std::string& bot);
bool has_aliases(const Database& database);
void mark_on_roster(const Database& database, std::int64_t team);
void store_alias(const Database& database, const std::string& bot, const std::string& alias);

/// The team's name, or else the first like `Kancil (spring-cup)` that is not taken.
std::string free_bot_name(const std::string& contest, const std::string& team,
                          const std::function<bool(const std::string&)>& is_taken);

/// The names and aliases of the database's bots, and the former names of teams. With `contest`, the
/// names of bots that belong only to other contests' teams are left out, since a team of this one
/// may have such a name too.
std::vector<std::string> names_in_use(const Database& database,
                                      const std::optional<std::string>& contest);
/// Whether a site calls any bot so.
bool is_public_name(const Database& database, const std::string& name);
/// What a site calls the bot: its alias if it has one.
std::string public_name_of(const Database& database, const std::string& bot);

struct Person {
  std::string name;
  std::vector<std::string> ids;  ///< Student numbers, user names and addresses.
};
/// Replaces the team's people.
void store_people(const Database& database, std::int64_t team, const std::vector<Person>& people);

/// The bot of each student of a course site, by the site's name and its id for them: `canvas 4413`.
std::map<std::string, std::string> load_students(const Database& database);
bool is_students_bot(const Database& database, const std::string& bot);
void store_student(const Database& database, const std::string& site_id, const std::string& bot);

}  // namespace congkak::arena
