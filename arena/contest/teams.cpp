#include "arena/contest/teams.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/formats/format.hpp"
#include "arena/store/contests.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

constexpr std::int64_t kLateDaySeconds = 86'400;

void set_deadlines(const ContestSpec& contest, const std::optional<Moment>& common, Team& team) {
  if (!common) return;
  const std::int64_t time = std::max(common->unix_time, team.extension.value_or(0));
  team.deadline = time == common->unix_time ? *common : contest.zone.deadline_at(time);
  team.late_deadline = contest.late.days == 0
                           ? team.deadline
                           : contest.zone.deadline_at(time + contest.late.days * kLateDaySeconds);
}

Team team_of(const ContestSpec& contest, const StoredTeam& stored,
             std::vector<SubmissionAttempt> attempts) {
  Team team{stored, std::nullopt, std::move(attempts)};
  set_deadlines(contest, contest.deadline, team);
  team.roster_name = composed(team.name);
  for (const Stage& stage : contest.stages) {
    if (!stage.deadline) continue;
    const std::int64_t extension = team.milestones[stage.name].extension.value_or(0);
    team.milestone_ends.push_back(std::max(stage.deadline->unix_time, extension) +
                                  contest.late.days * kLateDaySeconds);
  }
  return team;
}

using TeamsByName = std::map<std::string, StoredTeam>;
using AttemptsByBot = std::map<std::string, std::vector<SubmissionAttempt>>;

/// Of a name that is_reference(). The organiser's own bot may be a reference, but a team's may not,
/// since that team would vanish from the grades.
void require_no_team_named(const Database& database, const ContestSpec& contest,
                           const std::string& name, const TeamsByName& stored,
                           const AttemptsByBot& attempts) {
  const bool is_the_bot = std::ranges::any_of(contest.references(), [&](const BotSpec& one) {
    return one.submitted && one.submitted->name == name;
  });
  const bool has_entered =
      attempts.contains(name) && std::ranges::any_of(attempts.at(name), [](const auto& one) {
        return one.version.has_value();
      });
  const bool is_invited = stored.contains(name) && stored.at(name).has_token;
  if ((is_invited || (has_entered && (!is_the_bot || is_students_bot(database, name)))) &&
      !retired_bots(database).contains(name)) {
    throw InputError(in_quotes(name) + " is both a team and a reference; " +
                     (is_the_bot ? "submit a copy of its bot under another name for the reference"
                                 : "give the reference another name"));
  }
}

bool roster_lists(const ContestSpec& contest, const std::string& name) {
  return contest.roster &&
         std::ranges::count(contest.roster->members, composed(name), &Roster::Member::team) > 0;
}

/// A team that was on the roster did not join by the code, so it leaves when the roster drops it.
bool has_joined(const ContestSpec& contest, const StoredTeam& team) {
  return team.has_token && !team.was_on_roster && !contest.hosting.join_code.empty();
}

std::vector<std::string> team_names(const Database& database, const ContestSpec& contest,
                                    const TeamsByName& stored, const AttemptsByBot& attempts,
                                    const FormerNames& former) {
  std::vector<std::string> names;
  std::set<std::string> seen, bots;
  const auto add = [&](const std::string& name) {
    if (is_reference(contest, name))
      return require_no_team_named(database, contest, name, stored, attempts);
    if (stored.contains(name) && stored.at(name).is_erased) return;
    if (seen.insert(name).second) names.push_back(name);
  };
  if (contest.roster) {
    for (const Roster::Member& member : contest.roster->members) {
      if (const auto name = present_name(contest, former, member.team))
        add(stored.contains(*name) ? *name : stored_spelling(database, *name));
    }
  }
  for (const auto& [name, team] : stored) {
    bots.insert(team.bot);
    if (!contest.roster || has_joined(contest, team)) add(name);
  }
  if (contest.roster) return names;
  for (const auto& [bot, own] : attempts) {
    if (!bots.contains(bot)) add(bot);
  }
  std::ranges::sort(names, sorts_before);
  return names;
}

}  // namespace

bool is_reference(const ContestSpec& contest, const std::string& name) {
  return std::ranges::any_of(contest.references(), [&](const BotSpec& one) {
    return one.name == name || (one.submitted && one.submitted->name == name);
  });
}

std::optional<std::string> present_name(const ContestSpec& contest, const FormerNames& former,
                                        const std::string& name) {
  if (former.is_erased(name)) return std::nullopt;
  const auto renamed = former.renamed.find(composed(name));
  if (renamed == former.renamed.end() ||
      (roster_lists(contest, name) && roster_lists(contest, renamed->second)))
    return name;
  return renamed->second;
}

bool is_on_roster(const Database& database, const ContestSpec& contest, const StoredTeam& team) {
  return roster_lists(contest, team.name) ||
         std::ranges::any_of(
             load_former_names(database, contest.name).renamed, [&](const auto& names) {
               return names.second == team.name && roster_lists(contest, names.first);
             });
}

bool is_entrant(const ContestSpec& contest, const StoredTeam& team) {
  return !team.is_erased && !is_reference(contest, team.name) &&
         (!contest.roster || has_joined(contest, team) || roster_lists(contest, team.name));
}

bool takes_part(const Database& database, const ContestSpec& contest, const StoredTeam& team) {
  return !contest.roster || has_joined(contest, team) || is_on_roster(database, contest, team);
}

std::vector<std::string> roster_warnings(const Database& database, const ContestSpec& contest) {
  if (!contest.roster) return {};
  const FormerNames former = load_former_names(database, contest.name);
  std::set<std::string> warnings;
  for (const Roster::Member& member : contest.roster->members) {
    const auto name = present_name(contest, former, member.team);
    if (!name) {
      warnings.insert(in_quotes(member.team) + " was erased; take its people off the roster");
    } else if (*name != member.team) {
      warnings.insert(fmt::format("{} is now called {}; change that in the roster too",
                                  in_quotes(member.team), in_quotes(*name)));
    }
  }
  return {warnings.begin(), warnings.end()};
}

bool Team::is_late(const SubmissionAttempt& attempt) const {
  const Arrival& arrival = attempt.arrival;
  if (arrival.sent && deadline) return *arrival.sent > deadline->unix_time;
  // Work without a time had come by the time that it was taken in, and that is all that is known.
  const bool may_be_late = deadline && attempt.submitted > deadline->unix_time;
  if (is_in_milestone) return may_be_late;
  return arrival.marked_late && (!extension || may_be_late);
}

std::optional<int> Team::days_late(const SubmissionAttempt& attempt) const {
  if (!is_late(attempt)) return 0;
  const auto& sent = attempt.arrival.sent;
  if (!sent || !deadline || *sent > late_deadline->unix_time) return std::nullopt;
  return static_cast<int>((*sent - deadline->unix_time + kLateDaySeconds - 1) / kLateDaySeconds);
}

const SubmissionAttempt* Team::current_attempt() const {
  // Downloads may be taken in in any order. Work without a time that was taken in after a
  // milestone is newer than the work for that milestone.
  const auto precedes = [&](std::int64_t sent, const SubmissionAttempt& other) {
    if (other.arrival.sent) return sent < *other.arrival.sent;
    return std::ranges::any_of(
        milestone_ends, [&](std::int64_t end) { return sent <= end && end < other.submitted; });
  };
  const SubmissionAttempt* latest = nullptr;
  for (const SubmissionAttempt& attempt : attempts) {
    const bool is_older =
        latest != nullptr && attempt.arrival.sent && precedes(*attempt.arrival.sent, *latest);
    if (attempt.version && !is_late(attempt) && !is_older) latest = &attempt;
  }
  return is_retired ? nullptr : latest;
}

const SubmissionAttempt* Team::final_attempt() const {
  const auto chosen = std::ranges::find_if(attempts, [&](const SubmissionAttempt& attempt) {
    return attempt.version && attempt.version == chosen_version && !is_late(attempt);
  });
  return chosen != attempts.end() && !is_retired ? &*chosen : current_attempt();
}

const SubmissionAttempt* Team::gauntlet_attempt() const {
  // An extension may have put the chosen work on time since.
  for (const SubmissionAttempt& attempt : attempts) {
    if (late_version && attempt.version == late_version && !is_late(attempt) && !is_retired)
      return &attempt;
  }
  const SubmissionAttempt* chosen = late_version ? first_late_attempt(late_version) : nullptr;
  if (chosen == nullptr) chosen = final_attempt();
  return chosen != nullptr ? chosen : first_late_attempt();
}

const SubmissionAttempt* Team::first_late_attempt(std::optional<int> version) const {
  const SubmissionAttempt* first = nullptr;
  for (const SubmissionAttempt& attempt : attempts) {
    if (attempt.version && (!version || attempt.version == version) && days_late(attempt) > 0 &&
        (first == nullptr || attempt.arrival.sent < first->arrival.sent))
      first = &attempt;
  }
  return is_retired ? nullptr : first;
}

bool is_gauntlet(const Stage& stage) { return format_of(stage.tournament.format).plays_references; }

std::optional<Moment> common_deadline(const ContestSpec& contest, const Stage& stage) {
  return stage.deadline ? stage.deadline : contest.deadline;
}

Team team_in_stage(const ContestSpec& contest, Team team, const Stage& stage) {
  if (!stage.deadline) return team;
  const MilestoneTerms terms = team.milestones[stage.name];
  team.extension = terms.extension;
  team.chosen_version = terms.chosen_version;
  team.late_version = terms.late_version;
  team.is_in_milestone = true;
  set_deadlines(contest, stage.deadline, team);
  return team;
}

std::optional<Moment> closing_time(const ContestSpec& contest, const Team& team) {
  std::optional<Moment> last = team.deadline;
  for (const Stage& stage : contest.stages) {
    const Team in_stage = team_in_stage(contest, team, stage);
    const auto& end = is_gauntlet(stage) ? in_stage.late_deadline : in_stage.deadline;
    if (last && end->unix_time > last->unix_time) last = end;
  }
  return last;
}

std::vector<Team> load_teams(const Database& database, const ContestSpec& contest) {
  AttemptsByBot attempts;
  for (SubmissionAttempt& attempt : contest_attempts(database, contest.name))
    attempts[attempt.bot].push_back(std::move(attempt));
  TeamsByName stored;
  for (const StoredTeam& team : stored_teams(database, contest.name)) stored[team.name] = team;
  const std::set<std::string> retired = retired_bots(database);
  const FormerNames former = load_former_names(database, contest.name);
  std::vector<Team> teams;
  for (const std::string& name : team_names(database, contest, stored, attempts, former)) {
    const StoredTeam team =
        stored.contains(name)
            ? stored.at(name)
            : StoredTeam{.name = name, .bot = name, .is_retired = retired.contains(name)};
    teams.push_back(team_of(contest, team, std::move(attempts[team.bot])));
    for (const auto& [old, present] : former.renamed) {
      if (present == name && roster_lists(contest, old) && !roster_lists(contest, name))
        teams.back().roster_name = old;
    }
  }
  return teams;
}

Team load_team(const Database& database, const ContestSpec& contest, std::int64_t id) {
  const StoredTeam team = load_stored_team(database, id);
  return team_of(contest, team, contest_attempts(database, contest.name, team.bot));
}

Team require_team(const Database& database, const ContestSpec& contest, const std::string& name) {
  const auto stored = find_stored_team(database, contest.name, composed(name));
  if (stored && is_entrant(contest, *stored)) return load_team(database, contest, stored->id);
  std::vector<std::string> names;
  for (Team& team : load_teams(database, contest)) {
    if (composed(team.name) == composed(name) || team.roster_name == composed(name))
      return std::move(team);
    names.push_back(team.name);
  }
  const std::string guess = did_you_mean(name, names);
  throw InputError(contest.name + " has no team " + in_quotes(name) +
                   (guess.empty() ? "; `congkak teams` lists them" : guess));
}

std::set<std::int64_t> all_deadlines(const Database& database, const ContestSpec& contest) {
  std::set<std::int64_t> times;
  const auto add = [&](std::int64_t time) {
    times.insert({time, time + contest.late.days * kLateDaySeconds});
  };
  if (contest.deadline) add(contest.deadline->unix_time);
  for (const Stage& stage : contest.stages) {
    if (stage.deadline) add(stage.deadline->unix_time);
  }
  std::ranges::for_each(extension_times(database, contest.name), add);
  return times;
}

bool may_have_renamed_team(const Database& database, const ContestSpec& contest) {
  const std::vector<Team> teams = load_teams(database, contest);
  if (std::ranges::none_of(teams, [](const Team& team) { return team.attempts.empty(); }))
    return false;
  std::set<std::int64_t> ids;
  for (const Team& team : teams) ids.insert(team.id);
  return std::ranges::any_of(stored_teams(database, contest.name), [&](const StoredTeam& team) {
    return team.has_token && !team.is_retired && !team.is_erased && !ids.contains(team.id) &&
           !contest_attempts(database, contest.name, team.bot).empty();
  });
}

std::optional<std::string> strays_warning(const Database& database, const ContestSpec& contest) {
  std::set<std::string> teams, their_sources, strays;
  for (const Team& team : load_teams(database, contest)) {
    teams.insert(team.bot);
    for (const SubmissionAttempt& attempt : team.attempts) {
      // The source of an upload to the site is only a name, such as bot.py, which many teams use.
      if (attempt.arrival.source.starts_with('/')) their_sources.insert(attempt.arrival.source);
    }
  }
  const auto attempts = contest_attempts(database, contest.name);
  const auto others = contest_names(database);
  if (attempts.empty() && !others.empty() && std::ranges::count(others, contest.name) == 0) {
    return fmt::format(
        "the database knows no contest {}, only {}; if this file's 'name' was changed, change it "
        "back",
        in_quotes(contest.name), listed(others));
  }
  for (const SubmissionAttempt& attempt : attempts) {
    // Once the roster is mended, the same file has been submitted under a team's name.
    if (!teams.contains(attempt.bot) && !is_reference(contest, attempt.bot) &&
        !their_sources.contains(attempt.arrival.source))
      strays.insert(attempt.bot);
  }
  for (const std::string& name : retired_bots(database)) strays.erase(name);
  if (strays.empty()) return std::nullopt;
  return "these have submitted, but are not on the roster, and get no grade: " +
         listed({strays.begin(), strays.end()}, strays.size()) +
         ". Add them to it, and submit them again with this contest's file. If one has a new name "
         "there, say so with `congkak teams rename OLD NEW`. If one has left, use `congkak retire "
         "NAME`";
}

}  // namespace congkak::arena
