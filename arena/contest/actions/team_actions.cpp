#include "arena/contest/actions/team_actions.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "arena/common/chosen_names.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/denied.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/forecast.hpp"
#include "arena/contest/intake/build_folder.hpp"
#include "arena/contest/stages.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/tokens.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

TakenNames with_references(const ContestSpec& contest, std::vector<std::string> names) {
  for (const BotSpec& reference : contest.references()) names.push_back(reference.name);
  return TakenNames(names);
}

/// Returns the name as it will be stored, unless a reader could take it for one that is `taken`.
std::string require_free_name(const std::string& name, const TakenNames& taken) {
  std::string wanted = composed(trim(name));
  if (const auto problem = taken.problem_with(wanted)) throw InputError(*problem);
  return wanted;
}

/// Adds teams within the caller's transaction. It reads the teams that are there only once.
class TeamAdder {
 public:
  TeamAdder(const Database& database, const ContestSpec& contest)
      : database_(database),
        contest_(contest),
        taken_(with_references(contest, names_in_use(database, contest.name))) {
    for (const Team& team : load_teams(database, contest)) note(team);
  }

  bool has(const std::string& name) const { return names_.contains(composed(name)); }

  StoredTeam add(const std::string& name) {
    if (std::ssize(names_) >= most_teams(contest_))
      throw InputError("the contest is full: it holds at most " +
                       counted(most_teams(contest_), "team"));
    StoredTeam team = enrol_team(database_, contest_, require_free_name(name, taken_));
    note(team);
    return team;
  }

 private:
  void note(const StoredTeam& team) {
    names_.insert(team.name);
    taken_.add(team.name);
  }

  const Database& database_;
  const ContestSpec& contest_;
  TakenNames taken_;
  std::set<std::string> names_;
};

const Stage& require_milestone(const ContestSpec& contest, const std::string& name) {
  for (const Stage& stage : contest.stages) {
    if (stage.deadline && (name == stage.name || name == stage.tournament.name)) return stage;
  }
  // The other stages may be hidden from whoever asks, so they are not listed.
  throw InputError(in_quotes(name) +
                   " is not a stage with a deadline of its own; for the contest's deadline, name "
                   "no stage");
}

/// Warns of the published stages that new work for this deadline would change.
std::string published_stages_warning(const Database& database, const ContestSpec& contest,
                                     const Stage* milestone) {
  std::vector<std::string> names = published_stages(database, contest.name);
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::none_of(contest.stages, [&](const Stage& stage) {
      return stage.tournament.name == name && (stage.deadline ? &stage : nullptr) == milestone;
    });
  });
  if (names.empty()) return "";
  return "If the team sends new work, a published stage goes back to hidden and is played again: " +
         listed(names) + ".";
}

[[noreturn]] void deny_after(const Team& team, const Moment& end) {
  const bool had_late_days = end.unix_time > team.deadline->unix_time;
  throw Denied(Denied::Cause::closed, had_late_days
                                          ? "your late days ended at " + to_string(end)
                                          : "your deadline, " + to_string(end) + ", has passed");
}

/// Returns the name as it will be stored. If the roster got it first, the empty team that it made
/// there is deleted.
std::string make_name_free(const Database& database, const ContestSpec& contest,
                           const StoredTeam& team, const std::string& name) {
  const std::string wanted = composed(trim(name));
  if (wanted == team.name) throw InputError("the team is called " + in_quotes(wanted) + " already");
  if (load_former_names(database, contest.name).is_erased(wanted))
    throw InputError(in_quotes(wanted) + " was erased, and is still on the roster");
  std::vector<std::string> taken = names_in_use(database, contest.name), own{team.name, team.bot};
  std::ranges::copy(former_names_of(database, team.id), std::back_inserter(own));
  std::erase_if(taken, [&](const std::string& one) { return std::ranges::count(own, one) > 0; });
  for (const Team& other : load_teams(database, contest)) {
    if (other.id == team.id) continue;
    taken.insert(taken.end(), {other.name, other.roster_name});
    if (composed(other.name) != wanted) continue;
    if (!is_on_roster(database, contest, other) || is_on_roster(database, contest, team) ||
        !other.attempts.empty() || !uploads_of(database, other.id).empty())
      throw InputError(in_quotes(wanted) + " is another team; choose a name that no team has");
    delete_empty_team(database, other);
    return other.name;
  }
  return require_free_name(wanted, with_references(contest, std::move(taken)));
}

Invitation invite(const Database& database, const ContestSpec& contest, const StoredTeam& team) {
  mark_hosted(database, contest.name);
  return {team.name, issue_token(database, {store_contest(database, contest.name), team.id}),
          composed(team.name)};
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
  std::optional<TeamAdder> adder;
  if (!names.empty() && !contest.roster && old == OldToken::keep) adder.emplace(database, contest);
  for (const std::string& name : names)
    adder && !adder->has(name) ? offer(adder->add(name))
                               : offer(require_team(database, contest, name));
  std::map<std::string, std::string> roster_names;
  for (const Team& team : load_teams(database, contest)) roster_names[team.name] = team.roster_name;
  for (Invitation& invitation : invitations) {
    if (roster_names.contains(invitation.team))
      invitation.roster_name = roster_names.at(invitation.team);
  }
  std::vector<std::string> invited;
  invited.reserve(invitations.size());
  for (const Invitation& invitation : invitations) invited.push_back(invitation.team);
  if (!invited.empty())
    record_action(database, contest.name, "invite",
                  "a new token for " + listed(invited, invited.size()));
  transaction.commit();
  return invitations;
}

void revoke_team(const Database& database, const ContestSpec& contest, const std::string& name) {
  Transaction transaction(database);
  const StoredTeam team = require_enrolled_team(database, contest, name);
  if (!team.has_token) throw InputError(in_quotes(team.name) + " has no token");
  // A team that joined by the code is in the contest by having a token, so it gets one that nobody
  // knows.
  invite(database, contest, team);
  record_action(database, contest.name, "revoke", "the token of " + team.name + " is revoked");
  transaction.commit();
}

std::string rename_team(const Database& database, const ContestSpec& contest,
                        const std::string& old_name, const std::string& new_name) {
  // Waits for any check that is under way, which would store its version under the old name.
  const BuildsPaused no_check(submissions_folder(database.path()));
  Transaction transaction(database);
  const StoredTeam team = require_enrolled_team(database, contest, old_name);
  if (team.is_erased) throw InputError(in_quotes(team.name) + " is erased, and keeps that name");
  const std::string name = make_name_free(database, contest, team, new_name);
  store_team_name(database, contest.name, team, name);
  enrol_teams(database, contest);
  record_action(database, contest.name, "rename", team.name + " is now called " + name);
  const std::vector<Team> teams = load_teams(database, contest);
  transaction.commit();
  const auto renamed = std::ranges::find(teams, team.id, &Team::id);
  if (renamed == teams.end()) return in_quotes(name) + " takes no part until it is on the roster.";
  if (renamed->roster_name == composed(name)) return "";
  return "The roster still calls it " + in_quotes(renamed->roster_name) + "; change that too.";
}

Invitation join_contest(const Database& database, const ContestSpec& contest,
                        const std::string& name, std::int64_t asked) {
  if (contest.deadline && asked > contest.deadline->unix_time)
    throw Denied(Denied::Cause::closed, "the deadline has passed");
  Transaction transaction(database);
  Invitation invitation = invite(database, contest, TeamAdder(database, contest).add(name));
  transaction.commit();
  return invitation;
}

std::string extend_deadline(const Database& database, const ContestSpec& contest, const Team& team,
                            const std::optional<Extension>& extension,
                            const std::optional<std::string>& milestone) {
  const Stage* stage = milestone ? &require_milestone(contest, *milestone) : nullptr;
  const auto& common = stage != nullptr ? stage->deadline : contest.deadline;
  const auto time = extension ? std::optional(extension->deadline.unix_time) : std::nullopt;
  if (time && common && *time < common->unix_time) {
    throw InputError(fmt::format(
        "{} is before the {}'s deadline, {}; an extension can only give a team more time",
        to_string(extension->deadline), stage != nullptr ? "stage" : "contest",
        to_string(*common)));
  }
  if (time && *time < unix_now() && !extension->may_be_past) {
    throw InputError(to_string(extension->deadline) +
                     " has passed already. If you mean it, as for an entry that came late, ask for "
                     "a time in the past: add --past, or choose that on the page");
  }
  Transaction transaction(database);
  store_extension(database, enrol_team(database, contest, team.name).id,
                  stage != nullptr ? stage->name : "", time);
  record_action(database, contest.name, "extend",
                fmt::format("the deadline of {}{} is {}", team.name,
                            stage != nullptr ? " for " + stage->name : "",
                            extension ? to_string(extension->deadline) : "the common one again"));
  std::string note = hide_outdated_stages(database, contest);
  if (time) note += " " + published_stages_warning(database, contest, stage);
  transaction.commit();
  return std::string(trim(note));
}

std::string choose_final_version(const Database& database, const ContestSpec& contest,
                                 const Team& team, const VersionChoice& choice) {
  const Stage* stage = choice.milestone ? &require_milestone(contest, *choice.milestone) : nullptr;
  const Team own = stage != nullptr ? team_in_stage(contest, team, *stage) : team;
  const bool has_gauntlet = std::ranges::any_of(contest.stages, [&](const Stage& one) {
    return is_gauntlet(one) && (one.deadline ? &one : nullptr) == stage;
  });
  const auto has_passed = [&](const std::optional<Moment>& time) {
    return time && choice.asked.value_or(unix_now()) > time->unix_time;
  };
  const auto& end = has_gauntlet ? own.late_deadline : own.deadline;
  if (choice.asked && has_passed(end)) deny_after(own, *end);

  const auto& version = choice.version;
  const bool is_late_work =
      version && std::ranges::none_of(own.attempts, [&](const SubmissionAttempt& attempt) {
        return attempt.version == version && !own.is_late(attempt) && !own.is_retired;
      });
  if (is_late_work && (!has_gauntlet || own.first_late_attempt(version) == nullptr))
    throw InputError(fmt::format("{} has no version {} that was accepted on time{}",
                                 in_quotes(team.name), *version,
                                 contest.late.days > 0 ? " or in the late days" : ""));
  const bool is_in_late_days = choice.asked && has_passed(own.deadline);
  if (is_in_late_days && version && !is_late_work && version != own.final_attempt()->version)
    deny_after(own, *own.deadline);

  Transaction transaction(database);
  const std::int64_t id = enrol_team(database, contest, team.name).id;
  store_chosen_versions(database, id, stage != nullptr ? stage->name : "",
                        is_late_work || is_in_late_days ? own.chosen_version : version,
                        is_late_work ? version : std::nullopt);
  for (const Stage& other : contest.stages) {
    if (stage == nullptr && !is_late_work && other.deadline &&
        !has_passed(team_in_stage(contest, team, other).deadline))
      store_chosen_versions(database, id, other.name, version, std::nullopt);
  }
  record_action(database, contest.name, "final",
                fmt::format("the final version of {}{} is {}", team.name,
                            stage != nullptr ? " for " + stage->name : "",
                            version ? std::to_string(*version) : "its latest again"));
  std::string note = hide_outdated_stages(database, contest);
  transaction.commit();
  return note;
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
  std::string wanted = require_free_name(alias, with_references(contest, std::move(taken)));
  store_alias(database, stored.bot, wanted);
  record_action(database, contest.name, "alias", team.name + " is shown as " + wanted);
  transaction.commit();
  return wanted;
}

void require_open(const ContestSpec& contest, const Team& team, std::int64_t asked) {
  const auto end = closing_time(contest, team);
  if (end && asked > end->unix_time) deny_after(team, *end);
}

}  // namespace congkak::arena
