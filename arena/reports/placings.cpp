#include "arena/reports/placings.hpp"

#include <array>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/reports/bracket_picture.hpp"
#include "arena/tournament/schedule/knockout.hpp"
#include "arena/tournament/schedule/swiss.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {
namespace {

/// The lines below a Swiss table.
std::string swiss_remarks(const SwissTable& table, const ActiveEntries& active,
                          const std::vector<std::string>& leaders) {
  std::string text;
  for (const Entry& entry : active.entries) {
    if (entry.disqualified)
      text += entry.version.name + " is disqualified, and loses every match by walkover.\n";
  }
  if (table.rounds_played < table.rounds) return text;
  return text + (leaders.size() > 1 ? "Winners: " : "Winner: ") + listed(leaders, 6) + "\n";
}

Placings swiss_placings(const SwissTable& table, const ActiveEntries& active) {
  const std::vector<std::string>& names = active.names;
  Placings placings{.keys = {"place", "points", "buchholz", "byes"},
                    .rounds_played = table.rounds_played,
                    .rounds = table.rounds};
  std::vector<std::string> leaders;
  std::vector<Row> rows;
  std::size_t place = 0;
  for (const SwissRow& row : table.rows) {
    const auto merit = [](const SwissRow& one) {
      return std::array{one.points, one.buchholz, one.game_points};
    };
    if (rows.empty() || merit(row) != merit(table.rows[rows.size() - 1])) place = rows.size() + 1;
    rows.push_back({place, names[row.bot], row.points, row.buchholz, row.game_points, row.wins,
                    row.draws, row.losses, row.byes});
    if (place == 1) leaders.push_back(names[row.bot]);
    placings.of_bot[names[row.bot]] = {place, row.points, row.buchholz, row.byes};
  }
  constexpr auto kTenths = Column::Look::tenths;
  placings.sheet = sheet_of({{"place"},
                             {"bot"},
                             {"points", kTenths},
                             {"buchholz", kTenths},
                             {"game_points", kTenths},
                             {"won"},
                             {"tied"},
                             {"lost"},
                             {"byes"}},
                            std::move(rows));
  placings.picture = fmt::format("After round {} of {}:\n", table.rounds_played, table.rounds);
  write_sheet(placings.sheet, OutputFormat::table,
              [&](std::string_view text) { placings.picture += text; });
  placings.picture += swiss_remarks(table, active, leaders);
  return placings;
}

/// Those who go out in the same round share a place. Whoever is still in has none.
Placings knockout_placings(const Bracket& bracket, const ActiveEntries& active) {
  const std::vector<std::string>& names = active.names;
  Placings placings{.keys = {"place"}, .picture = draw_bracket(bracket, active)};
  for (const auto& name : names) placings.of_bot[name] = {Value()};
  if (bracket.winner) placings.of_bot[names[*bracket.winner]] = {1};
  const auto name_of = [&](std::optional<int> bot) { return bot ? Value(names[*bot]) : Value(); };
  std::vector<Row> rows;
  for (std::size_t round = 0; round < bracket.rounds.size(); ++round) {
    const auto& matches = bracket.rounds[round];
    for (std::size_t i = 0; i < matches.size(); ++i) {
      const BracketMatch& match = matches[i];
      rows.push_back({round + 1, i + 1, name_of(match.upper), name_of(match.lower),
                      match.upper_points, match.lower_points, match.games, name_of(match.winner),
                      to_string(match.settled), is_walkover(match, active)});
      const auto loser = match.winner == match.upper ? match.lower : match.upper;
      if (match.winner && loser) placings.of_bot[names[*loser]] = {matches.size() + 1};
    }
  }
  placings.sheet = sheet_of({{"round"},
                             {"match"},
                             {"upper"},
                             {"lower"},
                             {"upper_points"},
                             {"lower_points"},
                             {"games"},
                             {"winner"},
                             {"settled"},
                             {"walkover"}},
                            std::move(rows));
  return placings;
}

}  // namespace

Placings placings_of(const Database& database, const StoredTournament& tournament) {
  const TournamentSpec& spec = tournament.spec;
  if (!pairs_by_results(spec.format)) return {};
  const ActiveEntries active(spec.format, tournament.entries);
  const StoredGames stored = stored_games(database, tournament.id, active);
  if (spec.format == Format::swiss)
    return swiss_placings(swiss_table(spec, active.names, stored), active);
  return knockout_placings(knockout_bracket(spec, active.names, stored), active);
}

}  // namespace congkak::arena
