#include "arena/contest/actions/team_actions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/chosen_names.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/denied.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/tokens.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Returns the name as it will be stored, unless a reader could take it for one of `taken`.
std::string require_free_name(const ContestSpec& contest, const std::string& name,
                              std::vector<std::string> taken) {
  std::string wanted = composed(trim(name));
  for (const BotSpec& reference : contest.references()) taken.push_back(reference.name);
  if (const auto problem = chosen_name_problem(wanted, std::move(taken)))
    throw InputError(*problem);
  return wanted;
}

/// Within the caller's transaction.
StoredTeam add_team(const Database& database, const ContestSpec& contest, const std::string& name) {
  const std::vector<Team> teams = load_teams(database, contest);
  if (teams.size() + contest.references().size() >= kMostBots)
    throw InputError("the contest is full");
  std::vector<std::string> taken = names_in_use(database, contest.name);
  for (const Team& team : teams) taken.push_back(team.name);
  return enrol_team(database, contest, require_free_name(contest, name, std::move(taken)));
}

Invitation invite(const Database& database, const ContestSpec& contest, const StoredTeam& team) {
  mark_hosted(database, contest.name);
  return {team.name, issue_token(database, {store_contest(database, contest.name), team.id})};
}

}  // namespace

std::vector<Invitation> invite_teams(const Database& database, const ContestSpec& contest,
                                     const std::vector<std::string>& names, OldToken old) {
  Transaction transaction(database);
  enrol_teams(database, contest);
  std::vector<Invitation> invitations;
  const auto offer = [&](const StoredTeam& team) {
    if (old == OldToken::replace || !team.has_token)
      invitations.push_back(invite(database, contest, team));
  };
  if (names.empty()) std::ranges::for_each(load_teams(database, contest), offer);
  for (const std::string& name : names) {
    const bool is_new =
        !contest.roster && old == OldToken::keep &&
        std::ranges::count(load_teams(database, contest), composed(name), &Team::name) == 0;
    is_new ? offer(add_team(database, contest, name))
           : offer(require_team(database, contest, name));
  }
  transaction.commit();
  return invitations;
}

std::optional<std::string> invite_organiser(const Database& database, const ContestSpec& contest,
                                            OldToken old) {
  Transaction transaction(database);
  if (old == OldToken::keep && has_organiser_token(database, contest.name)) return std::nullopt;
  mark_hosted(database, contest.name);
  std::string token = issue_token(database, {store_contest(database, contest.name)});
  transaction.commit();
  return token;
}

Invitation join_contest(const Database& database, const ContestSpec& contest,
                        const std::string& name, std::int64_t asked) {
  if (contest.deadline && asked > contest.deadline->unix_time)
    throw Denied(Denied::Cause::closed, "the deadline has passed");
  Transaction transaction(database);
  Invitation invitation = invite(database, contest, add_team(database, contest, name));
  transaction.commit();
  return invitation;
}

void extend_deadline(const Database& database, const ContestSpec& contest, const Team& team,
                     const std::optional<Extension>& extension) {
  const auto time = extension ? std::optional(extension->deadline.unix_time) : std::nullopt;
  if (time && contest.deadline && *time < contest.deadline->unix_time) {
    throw InputError(fmt::format(
        "{} is before the contest's deadline, {}; an extension can only give a team more time",
        to_string(extension->deadline), to_string(*contest.deadline)));
  }
  if (time && *time < unix_now() && !extension->may_be_past) {
    throw InputError(to_string(extension->deadline) +
                     " has passed already. If you mean it, as for an entry that came late, ask for "
                     "a time in the past: add --past, or choose that on the page");
  }
  Transaction transaction(database);
  store_extension(database, enrol_team(database, contest, team.name).id, time);
  transaction.commit();
}

void choose_final_version(const Database& database, const ContestSpec& contest, Team team,
                          std::optional<int> version) {
  team.chosen_version = version;
  const auto* attempt = team.final_attempt();
  if (version && (attempt == nullptr || attempt->version != version))
    throw InputError(fmt::format("{} has no version {} that was accepted on time",
                                 in_quotes(team.name), *version));
  Transaction transaction(database);
  store_chosen_version(database, enrol_team(database, contest, team.name).id, version);
  transaction.commit();
}

std::string change_alias(const Database& database, const ContestSpec& contest, const Team& team,
                         const std::string& alias) {
  Transaction transaction(database);
  const StoredTeam stored = enrol_team(database, contest, team.name);
  if (stored.alias.empty())
    throw InputError(in_quotes(team.name) + " is not named after a person, so it has no alias");
  // Other people's real names are taken too, so that nobody can pass for a classmate.
  std::vector<std::string> taken = names_in_use(database, std::nullopt);
  std::erase(taken, stored.bot);
  std::erase(taken, stored.alias);
  std::string wanted = require_free_name(contest, alias, std::move(taken));
  store_alias(database, stored.bot, wanted);
  transaction.commit();
  return wanted;
}

void require_on_time(const Team& team, std::int64_t asked) {
  if (team.deadline && asked > team.deadline->unix_time)
    throw Denied(Denied::Cause::closed,
                 "your deadline, " + to_string(*team.deadline) + ", has passed");
}

}  // namespace congkak::arena
