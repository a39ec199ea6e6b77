#include "arena/contest/grades.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/contest/stages.hpp"
#include "arena/store/rulings.hpp"
#include "arena/tournament/standings/places.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {

namespace {

/// How far a team got. Less is better.
struct Reach {
  int stages_not_reached = 0;
  int place = 0;

  auto operator<=>(const Reach&) const = default;
};

std::string lateness(const ContestSpec& contest, const Team& team,
                     const SubmissionAttempt& attempt) {
  if (!attempt.arrival.sent || !team.deadline) return "the course site marked it late";
  return fmt::format("it was sent at {}, after the deadline of {}",
                     to_string(contest.zone.at(*attempt.arrival.sent)), to_string(*team.deadline));
}

/// From what the team sent alone.
Grade grade_of_uploads(const ContestSpec& contest, const Team& team) {
  using Status = Grade::Status;
  if (team.attempts.empty()) return {team, Status::missing, "nothing was submitted"};
  const SubmissionAttempt& last = team.attempts.back();
  if (team.is_retired) return {team, Status::missing, "it is retired", last};
  if (const auto* attempt = team.final_attempt()) {
    std::string reason;
    if (team.is_late(last))
      reason = "a later upload does not count: " + lateness(contest, team, last);
    if (!last.version) reason = "a later upload was refused: " + last.refusal;
    return {team, Status::played, reason, *attempt};
  }
  const auto late = std::find_if(team.attempts.rbegin(), team.attempts.rend(),
                                 [](const auto& attempt) { return attempt.version.has_value(); });
  if (late != team.attempts.rend())
    return {team, Status::late, lateness(contest, team, *late), *late};
  return {team, Status::refused, last.refusal, last};
}

void add_results(const Database& database, const StoredTournament& stage,
                 std::map<std::string, Grade*>& grades) {
  const Standings standings = standings_of(database, stage);
  for (int bot = 0; bot < standings.tally.bots(); ++bot) {
    const auto found = grades.find(standings.entries[bot].version.name);
    if (found == grades.end()) continue;
    Grade& grade = *found->second;
    grade.faults += standings.tally.totals(bot).faults;
    for (int other = 0; other < standings.tally.bots(); ++other) {
      const std::string& name = standings.entries[other].version.name;
      if (std::ranges::count(stage.format.references, name) > 0)
        grade.against[name] += standings.tally.pairing(bot, other).totals(stage.conditions.scoring);
    }
  }
}

/// Returns whether the version that played is the one that should have.
bool take_version(const Database& database, const StoredTournament& stage, const BotVersion& played,
                  Grade& grade) {
  if (grade.attempt->version == played.number) return true;
  const BotVersion wanted = find_submission(database, {played.name, grade.attempt->version});
  const auto attempt =
      std::ranges::find(grade.team.attempts, played.number, &SubmissionAttempt::version);
  if (attempt != grade.team.attempts.end()) grade.attempt = *attempt;
  if (!has_replacement_ruling(database, stage.id, wanted.id)) return false;
  grade.reason = fmt::format("a ruling put this version in the place of version {}", wanted.number);
  return true;
}

}  // namespace

std::string_view to_string(Grade::Status status) {
  constexpr std::array<std::string_view, 5> kNames{"played", "late", "refused", "missing",
                                                   "disqualified"};
  return kNames[static_cast<std::size_t>(status)];
}

Grades grade_contest(const Database& database, const ContestSpec& contest) {
  Grades grades;
  for (const Team& team : load_teams(database, contest))
    grades.of_teams.push_back(grade_of_uploads(contest, team));
  const std::set<std::string> out = disqualified_teams(database, contest, contest.stages.size());
  std::map<std::string, Grade*> playing;
  for (Grade& grade : grades.of_teams) {
    if (out.contains(grade.team.bot)) {
      grade.status = Grade::Status::disqualified;
      grade.reason = disqualification_note(database, contest.name, grade.team.bot);
    }
    if (grade.status == Grade::Status::played) playing[grade.team.bot] = &grade;
  }

  std::map<std::string, Reach> reaches;
  std::set<std::string> outdated;
  int stages_left = static_cast<int>(contest.stages.size());
  for (const Stage& planned : contest.stages) {
    --stages_left;
    const auto stage = find_tournament(database, planned.tournament.name);
    if (!stage ? playing.size() > 1 : stage->finished.empty())
      grades.warnings.push_back(
          planned.tournament.name +
          " is not finished, so the grades may change; `congkak run` plays it");
    if (!stage) continue;
    add_results(database, *stage, playing);
    for (const auto& [version, place] : places_of(database, *stage)) {
      if (!playing.contains(version.name)) {
        outdated.insert(version.name);
        continue;
      }
      reaches[version.name] = {stages_left, place};
      playing[version.name]->last_stage = planned.name;
      if (!take_version(database, *stage, version, *playing[version.name]))
        outdated.insert(version.name);
    }
  }
  // One that was disqualified in a later stage stays in the earlier ones.
  std::erase_if(outdated, [&](const std::string& name) { return out.contains(name); });
  for (const auto& [name, grade] : playing) {
    if (!reaches.contains(name)) {
      grade->reason = "it has not played yet";
      if (!reaches.empty()) outdated.insert(name);
      continue;
    }
    grade->place = 1 + std::ranges::count_if(reaches, [own = reaches.at(name)](const auto& other) {
                     return other.second < own;
                   });
  }
  if (!outdated.empty())
    grades.warnings.push_back("what counts has changed for " +
                              listed({outdated.begin(), outdated.end()}) +
                              " since the stages were played; run the contest again");
  if (const auto warning = strays_warning(database, contest)) grades.warnings.push_back(*warning);
  return grades;
}

}  // namespace congkak::arena
