#include "arena/contest/teams.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/store/teams.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

Team team_of(const ContestSpec& contest, const std::string& name, const TeamRecord& record,
             bool is_retired, std::vector<SubmissionAttempt> attempts) {
  return {name,
          record.deadline ? in_contest_zone(contest, *record.deadline) : contest.deadline,
          record.deadline.has_value(),
          is_retired,
          record.final_version,
          std::move(attempts)};
}

bool is_reference(const ContestSpec& contest, const std::string& name) {
  return std::ranges::any_of(contest.references(), [&](const BotSpec& one) {
    return one.name == name || (one.submitted && one.submitted->name == name);
  });
}

}  // namespace

bool Team::is_late(const SubmissionAttempt& attempt) const {
  const Arrival& arrival = attempt.arrival;
  if (arrival.sent && deadline) return *arrival.sent > deadline->unix_time;
  return arrival.marked_late && !is_extended;
}

const SubmissionAttempt* Team::current_attempt() const {
  const SubmissionAttempt* latest = nullptr;
  for (const SubmissionAttempt& attempt : attempts) {
    // Downloads may be taken in in any order.
    const bool is_older =
        latest != nullptr && attempt.arrival.sent && attempt.arrival.sent < latest->arrival.sent;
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

std::optional<int> contest_zone(const ContestSpec& contest) {
  return contest.deadline ? std::optional(contest.deadline->minutes_east) : std::nullopt;
}

Moment in_contest_zone(const ContestSpec& contest, std::int64_t unix_time) {
  return {unix_time, contest.deadline.value_or(Moment{}).minutes_east};
}

std::vector<Team> load_teams(const Database& database, const ContestSpec& contest) {
  std::map<std::string, std::vector<SubmissionAttempt>> attempts;
  for (SubmissionAttempt& attempt : submission_attempts(database))
    attempts[attempt.bot].push_back(std::move(attempt));
  std::map<std::string, TeamRecord> records = load_team_records(database, contest.name);
  const std::set<std::string> retired = retired_bots(database);

  std::vector<std::string> names;
  std::set<std::string> seen;
  const auto add = [&](const std::string& name) {
    if (!is_reference(contest, name) && seen.insert(name).second) names.push_back(name);
  };
  if (contest.roster) {
    for (const Roster::Member& member : contest.roster->members)
      add(attempts.contains(member.team) ? member.team : stored_spelling(database, member.team));
  } else {
    for (const auto& [name, own] : attempts) add(name);
  }
  for (const auto& [name, record] : records) {
    if (!contest.roster || !contest.hosting.join_code.empty()) add(name);
  }
  if (!contest.roster) std::ranges::sort(names, sorts_before);

  std::vector<Team> teams;
  teams.reserve(names.size());
  for (const std::string& name : names)
    teams.push_back(
        team_of(contest, name, records[name], retired.contains(name), std::move(attempts[name])));
  return teams;
}

Team team_called(const Database& database, const ContestSpec& contest, const std::string& name) {
  return team_of(contest, name, load_team_records(database, contest.name)[name],
                 retired_bots(database).contains(name), submission_attempts(database, name));
}

IntakeOptions intake_options_for(const ContestSpec& contest) {
  const BotSpec& team = contest.ladder.team;
  IntakeOptions options{.time = team.time, .limits = team.limits, .grants = team.program.grants};
  for (const BotSpec& reference : contest.references()) {
    if (!reference.submitted || reference.submitted->name != reference.name)
      options.reserved_names.push_back(reference.name);
  }
  return options;
}

Team require_team(const Database& database, const ContestSpec& contest, const std::string& name) {
  std::vector<std::string> names;
  for (Team& team : load_teams(database, contest)) {
    if (composed(team.name) == composed(name)) return std::move(team);
    names.push_back(team.name);
  }
  const std::string guess = did_you_mean(name, names);
  throw InputError(contest.name + " has no team " + in_quotes(name) +
                   (guess.empty() ? "; `congkak teams` lists them" : guess));
}

void choose_final_version(const Database& database, const ContestSpec& contest, Team team,
                          std::optional<int> version) {
  team.chosen_version = version;
  const auto* attempt = team.final_attempt();
  if (version && (attempt == nullptr || attempt->version != version))
    throw InputError(in_quotes(team.name) + " has no version " + std::to_string(*version) +
                     " that was accepted on time");
  store_final_version(database, contest.name, team.name, version);
}

std::optional<std::string> strays_warning(const Database& database, const ContestSpec& contest) {
  std::set<std::string> teams, their_sources, strays;
  for (const Team& team : load_teams(database, contest)) {
    teams.insert(team.name);
    for (const SubmissionAttempt& attempt : team.attempts)
      their_sources.insert(attempt.arrival.source);
  }
  for (const SubmissionAttempt& attempt : submission_attempts(database)) {
    // Once the roster is mended, the same file has been submitted under a team's name.
    if (!teams.contains(attempt.bot) && !is_reference(contest, attempt.bot) &&
        !their_sources.contains(attempt.arrival.source))
      strays.insert(attempt.bot);
  }
  for (const std::string& name : retired_bots(database)) strays.erase(name);
  if (strays.empty()) return std::nullopt;
  return "these have submitted, but are not on the roster, and get no grade: " +
         listed({strays.begin(), strays.end()}, strays.size()) +
         ". Add them to it, and submit them again with this contest's file";
}

}  // namespace congkak::arena
