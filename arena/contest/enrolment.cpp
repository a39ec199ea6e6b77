#include "arena/contest/enrolment.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "arena/common/hash.hpp"
#include "arena/common/unicode.hpp"
#include "arena/contest/forecast.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/tokens.hpp"

namespace congkak::arena {
namespace {

/// It is random, because a number in the roster's order would give the name away.
std::string new_alias(const Database& database) {
  while (true) {
    std::string alias = "Team " + random_seed().substr(0, 6);
    if (!is_public_name(database, alias)) return alias;
  }
}

bool is_named_after_person(const Database& database, const ContestSpec& contest,
                           const std::string& name) {
  if (contest.roster) {
    const std::string team = composed(name);
    bool is_listed = false;
    for (const Roster::Member& member : contest.roster->members) {
      if (member.team == team && member.names_the_team) return true;
      is_listed |= member.team == team;
    }
    if (is_listed) return false;
  }
  return is_students_bot(database, name);
}

}  // namespace

StoredTeam enrol_team(const Database& database, const ContestSpec& contest,
                      const std::string& name) {
  const auto present = present_name(contest, load_former_names(database, contest.name), name);
  if (!present) {
    throw InputError(in_quotes(name) +
                     " was erased; take it off the roster, and its work out of what you submit");
  }
  StoredTeam team = store_team(database, contest.name, *present);
  if (team.is_erased) throw InputError(in_quotes(name) + " is the name of an erased team");
  if (team.alias.empty() && is_named_after_person(database, contest, name)) {
    team.alias = new_alias(database);
    store_alias(database, team.bot, team.alias);
  }
  return team;
}

void enrol_teams(const Database& database, const ContestSpec& contest) {
  require_room_for_teams(database, contest);
  store_contest(database, contest.name);
  std::map<std::string, std::vector<Person>> people;
  for (const Team& team : load_teams(database, contest)) drop_guessed_alias(database, team.bot);
  for (const BotSpec& reference : contest.references())
    drop_guessed_alias(database, reference.name);
  const Roster roster = contest.roster.value_or(Roster{});
  const FormerNames former = load_former_names(database, contest.name);
  std::set<std::string> erased_and_gone = former.erased;
  for (const Roster::Member& member : roster.members) {
    const auto team = present_name(contest, former, member.team);
    if (!team) erased_and_gone.erase(token_hash(member.team));
    if (!team || !member.is_person()) continue;
    Person& person = people[composed(*team)].emplace_back(Person{member.name()});
    for (const Roster::Id& id : member.ids) {
      if (std::ranges::count(person.ids, id.text) == 0) person.ids.push_back(id.text);
    }
  }
  for (const std::string& hash : erased_and_gone) forget_erased_name(database, contest.name, hash);
  // Asking the roster about each team in turn would take the square of a large class.
  std::map<std::string, bool> is_a_person;
  for (const Roster::Member& member : roster.members)
    is_a_person[member.team] |= member.names_the_team;
  for (const Team& team : load_teams(database, contest)) {
    const auto listed = is_a_person.find(composed(team.name));
    const bool is_listed = listed != is_a_person.end();
    StoredTeam stored = team;
    if (!is_listed) {
      stored = enrol_team(database, contest, team.name);
    } else {
      if (team.id == 0) stored = store_team(database, contest.name, team.name);
      if (listed->second && stored.alias.empty())
        store_alias(database, stored.bot, new_alias(database));
    }
    if (!stored.was_on_roster && (is_listed || is_on_roster(database, contest, stored)))
      mark_on_roster(database, stored.id);
  }
  // Also for a team that has left the roster, as its people may be in another now.
  for (const StoredTeam& team : stored_teams(database, contest.name))
    store_people(database, team.id, people[composed(team.name)]);
}

std::vector<Team> enrolled_teams(const Database& database, const ContestSpec& contest) {
  std::vector<Team> teams = load_teams(database, contest);
  if (std::ranges::count(teams, 0, &Team::id) == 0) return teams;
  Transaction transaction(database);
  enrol_teams(database, contest);
  transaction.commit();
  return load_teams(database, contest);
}

IntakeOptions intake_options_for(const ContestSpec& contest) {
  const BotSpec& team = contest.ladder.team;
  IntakeOptions options{.games = {CheckedGame::of(contest.ladder.tournament.conditions)},
                        .time = team.time,
                        .limits = team.limits,
                        .grants = team.program.grants};
  for (const Stage& stage : contest.stages) {
    const CheckedGame game = CheckedGame::of(stage.tournament.conditions);
    if (std::ranges::count(options.games, game) == 0) options.games.push_back(game);
  }
  for (const BotSpec& reference : contest.references()) {
    if (!reference.submitted || reference.submitted->name != reference.name)
      options.reserved_names.push_back(reference.name);
  }
  options.team_of = [&contest](const Database& database,
                               const std::string& name) -> std::optional<StoredTeam> {
    if (is_reference(contest, name)) return std::nullopt;
    Transaction transaction(database);
    StoredTeam owner = enrol_team(database, contest, name);
    transaction.commit();
    return owner;
  };
  return options;
}

StoredTeam require_enrolled_team(const Database& database, const ContestSpec& contest,
                                 const std::string& name) {
  enrol_teams(database, contest);
  for (const StoredTeam& team : stored_teams(database, contest.name)) {
    if (composed(team.name) == composed(name)) return team;
  }
  return load_stored_team(database, require_team(database, contest, name).id);
}

}  // namespace congkak::arena
