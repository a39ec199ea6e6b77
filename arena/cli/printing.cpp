#include "arena/cli/printing.hpp"

#include <fmt/format.h>

#include "arena/cli/console.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/match_report.hpp"
#include "arena/reports/progress.hpp"
#include "arena/reports/standings_report.hpp"
#include "arena/store/overviews.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

void print_standings(const Database& database, const StoredTournament& tournament,
                     OutputFormat format) {
  const Standings standings = standings_of(database, tournament);
  const PlacingsReport placings = placings_report(database, tournament);
  const bool for_people = format == OutputFormat::table;
  if (for_people) {
    const std::string state(state_of(database, tournament));
    print(fmt::format("{} ({}, {}, {}{})\n\n", tournament.name, kind_of(tournament),
                      to_string(tournament.conditions.rules), tournament.conditions.time,
                      tournament.finished.empty() ? "; " + state : ""));
    if (!placings.picture.empty()) print(placings.picture + "\n");
  }
  print_sheet(standings_sheet(standings, placings), format);
  constexpr std::size_t kWidestCrossTable = 12;
  if (for_people && tournament.format.sprt && standings.entries.size() == 2) {
    print("\nUp to the test's stop, " + match_report(database, tournament, standings).text());
  } else if (for_people && standings.entries.size() <= kWidestCrossTable) {
    print("\n");
    print_sheet(cross_table(standings), format);
  } else if (for_people) {
    note("\nThe cross-table is wide; `congkak standings --cross` prints it.");
  }
  if (for_people && tournament.conditions.scoring == Scoring::seeds) {
    note(
        "Scored by seeds: a pair of games goes to whoever took more seeds in both. Score, Elo and "
        "points count pairs; wins, draws and losses count games.");
  }
  if (!tournament.conclusion.empty()) note("Conclusion: " + tournament.conclusion + ".");
  print_rating_warnings(standings);
}

void print_match(const Database& database, const StoredTournament& tournament,
                 OutputFormat format) {
  const Standings standings = standings_of(database, tournament);
  const MatchReport report = match_report(database, tournament, standings);
  format == OutputFormat::table ? print(report.text()) : print_record(report.fields(), format);
  if (!tournament.conclusion.empty()) note("Conclusion: " + tournament.conclusion + ".");
  print_rating_warnings(standings);
}

void print_rating_warnings(const Standings& standings) {
  constexpr std::string_view kHowToVary = "`openings: {random: 4}` (--openings random:4)";
  for (const auto& warning : rating_warnings(standings, kHowToVary)) warn(warning);
}

void print_faults(const Database& database, const StoredTournament& tournament,
                  bool games_are_kept) {
  constexpr std::size_t kMostLines = 10;
  const auto faults = count_faults(database, tournament.id);
  for (std::size_t i = 0; i < faults.size() && i < kMostLines; ++i) {
    const FaultCount& fault = faults[i];
    const std::string example =
        games_are_kept ? fmt::format("In game {}", fault.first_game) : "The first";
    warn(fmt::format("{} had {} ({}). {}: {}", fault.bot, counted(fault.count, "fault"),
                     fault.reason, example, fault.first_detail));
    if (games_are_kept || fault.first_output.empty()) continue;
    for (const auto line : split(trim(fault.first_output), "\n")) note("  | " + std::string(line));
  }
  if (games_are_kept && !faults.empty()) {
    note(
        "`congkak games --faults` lists them all, and `congkak show GAME` has the bot's last "
        "output.");
  }
}

}  // namespace congkak::arena
