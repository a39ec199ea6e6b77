#include "arena/web/hosting/team_documents.hpp"

#include <algorithm>
#include <map>

#include "arena/contest/stages.hpp"
#include "arena/reports/contest_report.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/ladder.hpp"
#include "arena/web/hosting/challenge_documents.hpp"
#include "arena/web/hosting/upload_documents.hpp"

namespace congkak::arena {

namespace {

constexpr std::size_t kLatestShown = 10;

Value::List version_objects(const ContestSpec& contest, const Team& team,
                            const std::vector<LadderRating>& ratings,
                            std::optional<int> on_ladder) {
  std::map<int, const SubmissionAttempt*, std::greater<>> latest;
  for (const SubmissionAttempt& attempt : team.attempts) {
    if (attempt.version && (!latest.contains(*attempt.version) || !team.is_late(attempt)))
      latest[*attempt.version] = &attempt;
  }
  const auto is = [](const SubmissionAttempt* attempt, int version) {
    return attempt != nullptr && attempt->version == version;
  };
  Value::List versions;
  for (const auto& [number, attempt] : latest) {
    const auto rating =
        std::find_if(ratings.rbegin(), ratings.rend(),
                     [wanted = number](const LadderRating& one) { return one.version == wanted; });
    const bool is_rated = rating != ratings.rend();
    versions.emplace_back(Value::Object{{"version", number},
                                        {"submitted", time_of(contest, *attempt)},
                                        {"late", team.is_late(*attempt)},
                                        {"days_late", team.days_late(*attempt)},
                                        {"current", on_ladder == number},
                                        {"final", is(team.final_attempt(), number)},
                                        {"elo", is_rated ? rounded(rating->elo, 2) : Value()},
                                        {"error", is_rated ? rounded(rating->error, 2) : Value()},
                                        {"games", is_rated ? rating->games : 0}});
  }
  return versions;
}

Value::Object milestone_fields(const Stage& stage, const Moment& deadline) {
  return {{"name", stage.name},
          {"deadline", to_string(deadline)},
          {"deadline_unix", deadline.unix_time}};
}

Value::List own_milestones(const ContestSpec& contest, const Team& whole) {
  Value::List milestones;
  for (const Stage& stage : contest.stages) {
    if (!stage.deadline) continue;
    const Team team = team_in_stage(contest, whole, stage);
    const auto* attempt = is_gauntlet(stage) ? team.gauntlet_attempt() : team.final_attempt();
    Value::Object fields = milestone_fields(stage, *team.deadline);
    fields.insert(
        fields.end(),
        {{"closes_unix", (is_gauntlet(stage) ? team.late_deadline : team.deadline)->unix_time},
         {"version", attempt != nullptr ? attempt->version : std::nullopt},
         {"days_late", attempt != nullptr ? team.days_late(*attempt) : std::nullopt}});
    milestones.emplace_back(std::move(fields));
  }
  return milestones;
}

/// Every team's page asks for its results, so the contest is graded once for all of them.
std::optional<Grade> grade_of(const Database& database, const ContestSpec& contest,
                              const Team& team, Cache<Grades>& cache) {
  const auto deadlines = all_deadlines(database, contest);
  std::string teams;
  if (contest.roster) {
    for (const Roster::Member& member : contest.roster->members) teams += member.team + '\n';
  }
  // In a large contest, uploads come faster than it can be graded.
  const bool may_lag = count_teams(database, contest.name) > kManyTeams;
  const Stamp stamp{
      entrants_stamp(database) + stages_stamp(database) +
          std::to_string(std::distance(deadlines.lower_bound(unix_now()), deadlines.end())) +

          contest.ladder.tournament.config.text + teams,
      may_lag};
  const auto grades = cache.get("", stamp, [&] { return grade_contest(database, contest); });
  for (const Grade& grade : grades->of_teams) {
    if (grade.team.id == team.id) return grade;
  }
  return std::nullopt;
}

/// Only of published stages. The sum is given once it can tell nothing about a hidden one.
Value::Object result_fields(const Database& database, const ContestSpec& contest, const Team& team,
                            Cache<Grades>& cache) {
  const std::vector<std::string> published = published_stages(database, contest.name);
  const auto grade = published.empty() ? std::nullopt : grade_of(database, contest, team, cache);
  Value::List results;
  Value::Object marks;
  Value sum = grade ? grade->mark : std::nullopt;
  for (std::size_t index = 0; grade && index < contest.stages.size(); ++index) {
    const Stage& stage = contest.stages[index];
    if (std::ranges::count(published, stage.tournament.name) == 0) {
      if (stage.has_marks()) sum = Value();
      continue;
    }
    const StageResult& result = grade->stages[index];
    if (stage.has_marks()) marks.push_back({stage.name, result.mark});
    results.emplace_back(Value::Object{{"stage", stage.name},
                                       {"tournament", stage.tournament.name},
                                       {"version", result.version},
                                       {"place", result.place},
                                       {"teams", result.teams},
                                       {"joint", result.is_joint},
                                       {"mark", result.mark},
                                       {"out_of", stage.has_marks() ? stage.most_marks() : Value()},
                                       {"days_late", result.days_late}});
  }
  return {{"results", std::move(results)}, {"marks", std::move(marks)}, {"mark", sum}};
}

}  // namespace

Value milestones_document(const ContestSpec& contest) {
  Value::List milestones;
  for (const Stage& stage : contest.stages) {
    if (stage.deadline) milestones.emplace_back(milestone_fields(stage, *stage.deadline));
  }
  return milestones;
}

Value late_days_document(const ContestSpec& contest) {
  if (contest.late.days == 0) return {};
  return Value::Object{{"days", contest.late.days}, {"penalty", contest.late.penalty}};
}

Value team_document(const Database& database, const ContestSpec& contest, const Team& team,
                    Cache<Grades>& grades) {
  const std::vector<LadderRating> ratings = ladder_ratings(database, contest.name, team.bot);
  Value::List history, challenges;
  for (const LadderRating& rating : ratings)
    history.emplace_back(Value::Object{
        {"version", rating.version}, {"time", rating.time}, {"elo", rounded(rating.elo, 2)}});
  for (const Challenge& challenge : challenges_of(database, team.id)) {
    if (challenges.size() < kLatestShown)
      challenges.push_back(challenge_summary(database, contest, challenge));
  }
  const auto closes = closing_time(contest, team);
  const auto* counting = team.gauntlet_attempt();
  Value::Object fields{
      {"team", team.name},
      {"bot", team.bot},
      {"alias", team.alias.empty() ? Value() : team.alias},
      {"deadline", team.deadline ? Value(to_string(*team.deadline)) : Value()},
      {"open", !closes || unix_now() <= closes->unix_time},
      {"closes", closes ? Value(to_string(*closes)) : Value()},
      {"late", late_days_document(contest)},
      {"late_version",
       counting != nullptr && team.is_late(*counting) ? counting->version : std::nullopt},
      {"milestones", own_milestones(contest, team)},
      {"disqualified",
       disqualified_teams(database, contest, contest.stages.size()).contains(team.bot)},
      {"has_chosen", team.chosen_version.has_value()},
      {"versions",
       version_objects(contest, team, ratings, ladder_version(database, contest, team))},

      {"ratings", std::move(history)},
      {"uploads", latest_uploads(database, contest, team, kLatestShown)},
      {"quota", quotas_document(database, contest, team.id)},
      {"challenges", std::move(challenges)}};
  std::ranges::move(result_fields(database, contest, team, grades), std::back_inserter(fields));
  return fields;
}

}  // namespace congkak::arena
