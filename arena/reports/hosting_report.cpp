#include "arena/reports/hosting_report.hpp"

#include "arena/common/files.hpp"
#include "arena/common/free_space.hpp"
#include "arena/contest/hosting/hosted.hpp"
#include "arena/contest/hosting/playing.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/store/hosting/notices.hpp"
#include "arena/store/hosting/tokens.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/lookups.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

namespace {

Sheet machines_sheet(const std::vector<MachineStatus>& machines) {
  std::vector<Row> rows;
  rows.reserve(machines.size());
  for (const MachineStatus& machine : machines) {
    rows.push_back({machine.name, machine.state, machine.cores,
                    machine.speed > 0 ? Value(rounded(machine.speed, 1)) : Value(), machine.games,
                    machine.faults, rounded(60 * machine.pace, 1),
                    machine.trouble.empty() ? Value() : machine.trouble});
  }
  return sheet_of({{"machine"},
                   {"state"},
                   {"cores"},
                   {"speed", Column::Look::tenths},
                   {"games"},
                   {"faults"},
                   {"pace", Column::Look::tenths, "games a minute"},
                   {"trouble", Column::Look::plain, "last trouble"}},
                  std::move(rows));
}

}  // namespace

Value::Object HostingStatus::fields() const {
  return {{"queue", to_value(queue)},       {"teams_without_bot", to_value(teams_without_bot)},
          {"faults", to_value(faults)},     {"stages", to_value(stages)},
          {"used_bytes", used_bytes},       {"free_bytes", free_bytes},
          {"notices", to_value(notices)},   {"staff", to_value(staff)},
          {"machines", to_value(machines)}, {"troubles", list_of(troubles)},
          {"host_running", is_host_running}};
}

HostingStatus status_of_host(const Database& database, const ContestSpec& contest) {
  std::vector<Row> queue, staff;
  const auto shown = [&](std::int64_t time) { return to_string(contest.zone.at(time)); };
  const auto name_of = [&](std::int64_t team) { return load_stored_team(database, team).name; };
  for (const StoredUpload& upload : waiting_uploads(database, contest.name))
    queue.push_back({name_of(upload.team), upload.file, upload.state, shown(upload.sent)});
  for (const Challenge& challenge : waiting_challenges(database, contest.name))
    queue.push_back({name_of(challenge.team), "a challenge to " + challenge.opponent,
                     challenge.state, shown(challenge.asked)});
  for (const std::string& name : staff_names(database, contest.name)) staff.push_back({name});
  std::error_code missing;
  return {.queue = sheet_of({{"team"}, {"what"}, {"state"}, {"since"}}, std::move(queue)),
          .used_bytes = std::max<std::int64_t>(
              0, static_cast<std::int64_t>(fs::file_size(database.path(), missing))),
          .free_bytes = free_bytes(fs::absolute(database.path()).parent_path()),
          .notices = notices_sheet(database, contest),
          .staff = sheet_of({{"name"}}, std::move(staff)),
          .machines = machines_sheet(host_machines(database.path())),
          .troubles = host_troubles(database.path()),
          .is_host_running = is_running(database.path(), "a host")};
}

Sheet teams_without_bot_sheet(const std::vector<Team>& teams) {
  std::vector<Row> rows;
  for (const Team& team : teams) {
    if (team.gauntlet_attempt() != nullptr) continue;
    rows.push_back({team.name, team.attempts.size(),
                    team.attempts.empty()          ? "nothing was sent"
                    : team.attempts.back().version ? "it is late or retired"
                                                   : team.attempts.back().refusal});
  }
  return sheet_of({{"team"}, {"uploads"}, {"reason"}}, std::move(rows));
}

Sheet ladder_faults_sheet(const Database& database, const ContestSpec& contest) {
  std::vector<Row> rows;
  if (const auto ladder = find_tournament_name(database, contest.ladder.tournament.name)) {
    for (const FaultCount& fault : count_faults(database, ladder->id))
      rows.push_back({fault.bot, fault.reason, fault.count, fault.first_game});
  }
  return sheet_of({{"bot"}, {"reason"}, {"faults"}, {"game"}}, std::move(rows));
}

Sheet stages_sheet(const Database& database, const ContestSpec& contest) {
  std::vector<Row> rows;
  const std::vector<std::string> published = published_stages(database, contest.name);
  for (const StagePlan& plan : outline_stages(database, contest)) {
    const auto& deadline = plan.stage->deadline;
    const std::string& name = plan.stage->tournament.name;
    rows.push_back({name, to_string(plan.state), std::ranges::count(published, name) > 0,
                    plan.reason.empty() ? Value() : plan.reason,
                    deadline ? Value(to_string(*deadline)) : Value(), plan.can_be_published()});
  }
  return sheet_of({{"stage"},
                   {"state"},
                   {"published"},
                   {"reason"},
                   {"deadline", Column::Look::hidden},
                   {"can_publish", Column::Look::hidden}},
                  std::move(rows));
}

std::vector<std::string> roster_troubles(const Database& database, const ContestSpec& contest) {
  std::vector<std::string> troubles = roster_warnings(database, contest);
  if (auto strays = strays_warning(database, contest)) troubles.push_back(std::move(*strays));
  return troubles;
}

HostingStatus hosting_status(const Database& database, const ContestSpec& contest) {
  HostingStatus status = status_of_host(database, contest);
  const std::vector<Team> teams = load_teams(database, contest);
  for (const Team& team : teams) {
    for (const StoredUpload& upload : uploads_of(database, team.id))
      status.used_bytes += upload.bytes;
  }
  status.teams_without_bot = teams_without_bot_sheet(teams);
  status.faults = ladder_faults_sheet(database, contest);
  status.stages = stages_sheet(database, contest);
  std::ranges::move(roster_troubles(database, contest), std::back_inserter(status.troubles));
  return status;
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
