#include "arena/reports/hosting_report.hpp"

#include "arena/common/files.hpp"
#include "arena/common/free_space.hpp"
#include "arena/contest/hosting/hosted.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/store/hosting/notices.hpp"
#include "arena/store/hosting/tokens.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

Value::Object HostingStatus::fields() const {
  return {{"queue", to_value(queue)},      {"teams_without_bot", to_value(teams_without_bot)},
          {"faults", to_value(faults)},    {"stages", to_value(stages)},
          {"used_bytes", used_bytes},      {"free_bytes", free_bytes},
          {"notices", to_value(notices)},  {"staff", to_value(staff)},
          {"troubles", list_of(troubles)}, {"host_running", is_host_running}};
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
  std::vector<Row> staff;
  for (const std::string& name : staff_names(database, contest.name)) staff.push_back({name});
  std::vector<std::string> troubles = host_troubles(database.path());
  std::ranges::move(roster_warnings(database, contest), std::back_inserter(troubles));
  if (auto strays = strays_warning(database, contest)) troubles.push_back(std::move(*strays));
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
          free_bytes(fs::absolute(database.path()).parent_path()),
          notices_sheet(database, contest),
          sheet_of({{"name"}}, std::move(staff)),
          std::move(troubles),
          is_running(database.path(), "a host")};
}

Sheet notices_sheet(const Database& database, const ContestSpec& contest) {
  std::vector<Row> rows;
  for (const Notice& notice : shown_notices(database, contest.name))
    rows.push_back({notice.id, to_string(contest.zone.at(notice.time)), notice.text});
  return sheet_of({{"id"}, {"time"}, {"text"}}, std::move(rows));
}

Sheet actions_sheet(const Database& database, const ContestSpec& contest,
                    std::optional<std::int64_t> most) {
  std::vector<Row> rows;
  for (const RecordedAction& action : recorded_actions(database, contest.name, most)) {
    rows.push_back(
        {to_string(contest.zone.at(action.time)), action.author, action.kind, action.details});
  }
  return sheet_of({{"time"}, {"author"}, {"action"}, {"details"}}, std::move(rows));
}

}  // namespace congkak::arena
