#include "arena/reports/hosting_report.hpp"

#include "arena/common/files.hpp"
#include "arena/common/free_space.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

Value::Object HostingStatus::fields() const {
  return {{"queue", to_value(queue)},   {"teams_without_bot", to_value(teams_without_bot)},
          {"faults", to_value(faults)}, {"stages", to_value(stages)},
          {"used_bytes", used_bytes},   {"free_bytes", free_bytes}};
}

HostingStatus hosting_status(const Database& database, const ContestSpec& contest) {
  std::vector<Row> queue, without_bot, faults, stages;
  const auto shown = [&](std::int64_t time) { return to_string(contest.zone.at(time)); };
  const auto name_of = [&](std::int64_t team) { return load_stored_team(database, team).name; };
  for (const StoredUpload& upload : waiting_uploads(database, contest.name))
    queue.push_back({name_of(upload.team), upload.file, upload.state, shown(upload.sent)});
  for (const Challenge& challenge : waiting_challenges(database, contest.name))
    queue.push_back({name_of(challenge.team), "a challenge to " + challenge.opponent,
                     challenge.state, shown(challenge.asked)});

  std::error_code missing;
  std::int64_t used =
      std::max<std::int64_t>(0, static_cast<std::int64_t>(fs::file_size(database.path(), missing)));
  for (const Team& team : load_teams(database, contest)) {
    for (const StoredUpload& upload : uploads_of(database, team.id)) used += upload.bytes;
    if (team.gauntlet_attempt() != nullptr) continue;
    without_bot.push_back({team.name, team.attempts.size(),
                           team.attempts.empty()          ? "nothing was sent"
                           : team.attempts.back().version ? "it is late or retired"
                                                          : team.attempts.back().refusal});
  }
  if (const auto ladder = find_tournament(database, contest.ladder.tournament.name)) {
    for (const FaultCount& fault : count_faults(database, ladder->id))
      faults.push_back({fault.bot, fault.reason, fault.count, fault.first_game});
  }
  const std::vector<std::string> published = published_stages(database, contest.name);
  for (const StagePlan& plan : plan_stages(database, contest)) {
    const auto& deadline = plan.stage->deadline;
    stages.push_back({plan.tournament.name, to_string(plan.state),
                      std::ranges::count(published, plan.tournament.name) > 0,
                      plan.reason.empty() ? Value() : plan.reason,
                      deadline ? Value(to_string(*deadline)) : Value(), plan.can_be_published()});
  }
  return {sheet_of({{"team"}, {"what"}, {"state"}, {"since"}}, std::move(queue)),
          sheet_of({{"team"}, {"uploads"}, {"reason"}}, std::move(without_bot)),
          sheet_of({{"bot"}, {"reason"}, {"faults"}, {"game"}}, std::move(faults)),
          sheet_of({{"stage"},
                    {"state"},
                    {"published"},
                    {"reason"},
                    {"deadline", Column::Look::hidden},
                    {"can_publish", Column::Look::hidden}},
                   std::move(stages)),
          used,
          free_bytes(fs::absolute(database.path()).parent_path())};
}

}  // namespace congkak::arena
