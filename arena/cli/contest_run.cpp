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
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {

namespace {

std::int64_t count_entrants(const std::vector<Team>& teams) {
  return std::ranges::count_if(teams,
                               [](const Team& team) { return team.final_attempt() != nullptr; });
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
  const std::vector<Team> teams = load_teams(*database, contest);
  note(fmt::format(
      "{}: {}, {} with a bot that counts; {}.", contest.name, counted(std::ssize(teams), "team"),
      count_entrants(teams),
      contest.deadline ? "the deadline is " + to_string(*contest.deadline) : "no deadline"));
  std::vector<Row> rows;
  rows.reserve(contest.stages.size());
  for (const auto& [name, spec, team, top] : contest.stages) {
    rows.push_back({spec.name, spec.format.name, top, spec.format.games_or_default(),
                    to_string(spec.conditions.time), to_string(spec.conditions.scoring),
                    to_string(spec.conditions.openings)});
  }
  print_sheet(sheet_of({{"name"},
                        {"format"},
                        {"top"},
                        {"games", Column::Look::plain, "games a pairing"},
                        {"time"},
                        {"scoring"},
                        {"openings"}},
                       std::move(rows)),
              format);
  if (const auto warning = strays_warning(*database, contest)) warn(*warning);
}

}  // namespace

int run_contest(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  for (const std::string option : {"--shard", "--slurm", "--name"}) {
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
      !stored || count_entrants(load_teams(*stored, contest)) == 0) {
    if (const auto warning = stored ? strays_warning(*stored, contest) : std::nullopt)
      warn(*warning);
    throw InputError(
        fmt::format("no team has a bot that counts in {}; add the entries with `congkak submit "
                    "--all DOWNLOAD --config {}`",
                    path, shell_quoted(arguments["CONFIG"])));
  }
  if (contest.deadline && contest.deadline->unix_time > unix_now())
    warn("the deadline, " + to_string(*contest.deadline) + ", has not passed yet");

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
  const bool finished = play_stages(
      *database, contest, play,
      [&](const std::string& text) {
        if (warned.insert(text).second) warn(text);
      },
      stop_on_signals());
  if (last && format != OutputFormat::table) print_standings(*database, *last, format);
  note(finished ? fmt::format("All stages are played. `congkak grades --config {}` has the grades.",
                              shell_quoted(arguments["CONFIG"]))
                : "Interrupted. The games so far are stored; the same command plays on.");
  return finished ? 0 : 130;
}

}  // namespace congkak::arena
