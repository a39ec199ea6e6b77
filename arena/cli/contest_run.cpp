#include "arena/cli/contest_run.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/printing.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/cli/terminal_run.hpp"
#include "arena/common/place.hpp"
#include "arena/common/words.hpp"
#include "arena/config/contest_file.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/forecast.hpp"
#include "arena/contest/hosting/checking.hpp"
#include "arena/contest/references.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {

namespace {

std::int64_t count_entrants(const std::vector<Team>& teams) {
  return std::ranges::count_if(teams,
                               [](const Team& team) { return team.gauntlet_attempt() != nullptr; });
}

void print_stages(const ContestSpec& contest, const std::string& path, OutputFormat format) {
  for (const BotSpec& reference : contest.references()) {
    if (!reference.submitted)
      at_place(reference.place, [&] {
        return locate_for_run(reference.program, contest.ladder.tournament, path, {});
      });
  }
  auto database = Database::open_to_read(path);
  if (!database) database = Database::temporary();
  require_room_for_teams(*database, contest);
  const std::vector<Team> teams = load_teams(*database, contest);
  note(fmt::format(
      "{}: {}, {} with a bot that counts; {}.", contest.name, counted(std::ssize(teams), "team"),
      count_entrants(teams),
      contest.deadline ? "the deadline is " + to_string(*contest.deadline) : "no deadline"));
  std::vector<Row> rows;
  rows.reserve(contest.stages.size());
  for (const StageForecast& forecast : forecast_stages(*database, contest)) {
    const Stage& stage = contest.stages[rows.size()];
    const TournamentSpec& spec = stage.tournament;
    rows.push_back({spec.name, spec.format.name, stage.top, spec.format.games_or_default(),
                    to_string(spec.conditions.time), to_string(spec.conditions.scoring),
                    to_string(spec.conditions.openings), forecast.teams, forecast.games,
                    rounded(forecast.core_hours, 3)});
  }
  print_sheet(sheet_of({{"name"},
                        {"format"},
                        {"top"},
                        {"games", Column::Look::plain, "games a pairing"},
                        {"time"},
                        {"scoring"},
                        {"openings"},
                        {"teams"},
                        {"planned", Column::Look::plain, "games"},
                        {"core_hours", Column::Look::tenths, "core-hours"}},
                       std::move(rows)),
              format);
  if (const auto warning = strays_warning(*database, contest)) warn(*warning);
}

/// In sentences, after a run that was not interrupted.
std::string what_is_left(const Database& database, const ContestSpec& contest) {
  std::string text;
  for (const StagePlan& plan : plan_stages(database, contest)) {
    if (!plan.reason.empty()) text += fmt::format("{}: {}.\n", plan.tournament.name, plan.reason);
  }
  return text.empty() ? "All stages are played." : text + "The rest is played.";
}

}  // namespace

int run_contest(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  for (const std::string option : {"--shard", "--name"}) {
    if (arguments.has(option))
      throw InputError(option + " is for a single tournament, and " + arguments["CONFIG"] +
                       " is a contest");
  }
  ContestSpec contest = load_contest(arguments["CONFIG"]);
  for (Stage& stage : contest.stages) apply_setting_options(arguments, stage.tournament);
  const std::string path = contest_database_path(arguments, arguments["CONFIG"]);
  if (arguments.has("--dry-run")) {
    print_stages(contest, path, format);
    return 0;
  }
  if (const auto stored = Database::open_to_read(path);
      !stored || (count_entrants(load_teams(*stored, contest)) == 0 &&
                  waiting_uploads(*stored, contest.name).empty())) {
    if (const auto warning = stored ? strays_warning(*stored, contest) : std::nullopt)
      warn(*warning);
    throw InputError(
        fmt::format("no team has a bot that counts in {}; add the entries with `congkak submit "
                    "--all DOWNLOAD --config {}`",
                    path, shell_quoted(arguments["CONFIG"])));
  }

  const auto database = Database::open_to_write(path);
  Transaction enrolment(*database);
  enrol_teams(*database, contest);
  enrolment.commit();
  std::optional<StoredTournament> last;
  const auto play = [&](const TournamentSpec& spec) {
    last = run_in_terminal(spec, {path, path}).tournament;
    if (format == OutputFormat::table) {
      print_standings(*database, *last, format);
      print("\n");
    }
    print_faults(*database, *last, true);
    return !last->finished.empty();
  };
  std::set<std::string> warned;
  const auto warn_once = [&](const std::string& text) {
    if (warned.insert(text).second) warn(text);
  };
  const std::stop_token stop = stop_on_signals();
  check_waiting_uploads(*database, contest, [](const std::string& news) { note(news); }, stop);
  std::ranges::for_each(copy_references(*database, contest, stop), warn_once);
  if (const auto warning = strays_warning(*database, contest)) warn(*warning);

  // Once a deadline has passed, the stages of the later ones wait. Before that, a run tries all.
  const std::int64_t now = unix_now();
  const bool has_begun = std::ranges::any_of(contest.stages, [&](const Stage& stage) {
    const auto deadline = common_deadline(contest, stage);
    return deadline && deadline->unix_time < now;
  });
  const auto is_wanted = [&](const StagePlan& plan) {
    if (plan.is_early && !has_begun)
      warn_once("the deadline, " + to_string(*common_deadline(contest, *plan.stage)) +
                ", has not passed yet");
    return !plan.is_early || !has_begun;
  };
  const bool finished = play_stages(*database, contest, now, is_wanted, play, warn_once);
  if (last && format != OutputFormat::table) print_standings(*database, *last, format);
  note(finished ? fmt::format("{} `congkak grades --config {}` has the grades.",
                              what_is_left(*database, contest), shell_quoted(arguments["CONFIG"]))
                : "Interrupted. The games so far are stored; the same command plays on.");
  return finished ? 0 : 130;
}

}  // namespace congkak::arena
