#include "arena/web/standings_document.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "arena/reports/lists.hpp"
#include "arena/reports/match_report.hpp"
#include "arena/reports/standings_report.hpp"
#include "arena/store/tallies.hpp"
#include "arena/web/game_documents.hpp"
#include "arena/web/rows.hpp"

namespace congkak::arena {
namespace {

/// The bots that `pairings` and the more compact `cross` cover, since both grow with the square of
/// the field. Each bot's own page has its row.
constexpr std::size_t kMostCrossed = 40;
constexpr std::size_t kWidestGrid = Slice::kPage;

std::vector<RatingRow> rows_in(const RatedField& field, const Slice& slice) {
  std::vector<RatingRow> rows;
  std::int64_t place = 0;
  for (const RatingRow& row : field.rows) {
    if (matches(slice, field.standings.entries[row.bot].version.name) && slice.covers(place++))
      rows.push_back(row);
  }
  return rows;
}

Totals totals_between(const Standings& standings, const RatingRow& one, const RatingRow& other) {
  return one.bot == other.bot
             ? Totals{}
             : standings.tally.pairing(one.bot, other.bot).totals(standings.tally.scoring());
}

Value leading_pairings(const Standings& standings, std::span<const RatingRow> all) {
  const auto leaders = all.first(std::min(all.size(), kMostCrossed));
  std::vector<Row> rows;
  for (const RatingRow& one : leaders) {
    for (const RatingRow& other : leaders) {
      if (const Totals totals = totals_between(standings, one, other); totals.games() > 0)
        rows.push_back(pairing_row(standings.entries[one.bot].version,
                                   standings.entries[other.bot].version, totals));
    }
  }
  return to_value(sheet_of(pairing_columns(), std::move(rows)));
}

Value::List cross_grid(const Standings& standings, std::span<const RatingRow> all) {
  const auto leaders = all.first(std::min(all.size(), kWidestGrid));
  Value::List grid;
  for (const RatingRow& one : leaders) {
    Value::List row;
    for (const RatingRow& other : leaders) {
      const Totals totals = totals_between(standings, one, other);
      const Value score = totals.possible > 0 ? rounded(totals.score(), 6) : Value();
      row.push_back(totals.games() == 0 ? Value()
                                        : Value(Value::List{totals.games(), totals.wins,
                                                            totals.draws, totals.losses, score}));
    }
    grid.emplace_back(std::move(row));
  }
  return grid;
}

Value::List unrated_entries(const StoredTournament& tournament) {
  Value::List entries;
  for (const Entry& entry : tournament.entries) {
    if (entry.rated()) continue;
    entries.emplace_back(Value::Object{{"bot", entry.version.name},
                                       {"version", entry.version.number},
                                       {"status", entry.status()}});
  }
  return entries;
}

/// A table with a row for each bot is cut like the standings. A bracket stays whole.
Value placings_in(const PlacingsReport& placings, const Slice& slice) {
  if (placings.keys.empty()) return {};
  const bool is_by_bot = std::ranges::count(placings.sheet.columns, "bot", &Column::key) > 0;
  return to_value(is_by_bot ? only_rows(placings.sheet, "bot", slice) : placings.sheet);
}

}  // namespace

RatedField rate_field(const Database& database, std::int64_t tournament) {
  const StoredTournament stored = load_tournament(database, tournament);
  RatedField field{stored, standings_of(database, stored)};
  field.rows = field.standings.rows();
  field.placings = placings_report(database, stored);
  field.summary = objects_of(tournaments_sheet(database, {tournament})).at(0);
  if (field.rows.size() == 2 && field.placings.keys.empty())
    field.match = match_report(database, stored, field.standings).fields();
  field.warnings = rating_warnings(field.standings);
  return field;
}

RatedField read_ladder_part(const Database& database, std::int64_t ladder, const Slice& slice) {
  StoredTournament stored = load_settings(database, ladder);
  stored.entries = entries_left_out(database, ladder, Slice::kPage);
  std::vector<RatingRow> rows = load_ratings(database, ladder, slice);
  std::vector<Entry> entries;
  std::vector<std::int64_t> crossed;
  for (RatingRow& row : rows) {
    row.bot = static_cast<int>(entries.size());
    entries.push_back(load_entry(database, ladder, row.version_id));
    if (crossed.size() < kWidestGrid) crossed.push_back(row.version_id);
  }
  Standings standings{.entries = std::move(entries),
                      .tally = tally_among(database, ladder, crossed, stored.conditions.scoring),
                      .has_openings = stored.has_openings()};
  for (const Pairing& pairing : standings.tally.pairings()) {
    if (pairing.repeats() > 0) standings.ratings.repeated.push_back(pairing);
  }
  std::vector<std::string> warnings = rating_warnings(standings);
  return {.tournament = std::move(stored),
          .standings = std::move(standings),
          .rows = std::move(rows),
          .summary = objects_of(tournaments_sheet(database, {ladder})).at(0),
          .warnings = std::move(warnings)};
}

Value standings_table(const RatedField& field, const Slice& slice) {
  return to_value(standings_sheet(field.standings, rows_in(field, slice), field.placings));
}

Value standings_document(const RatedField& field, const Slice& slice) {
  const std::vector<RatingRow> rows = rows_in(field, slice);
  return Value::Object{
      {"tournament", field.summary},
      {"standings", to_value(standings_sheet(field.standings, rows, field.placings))},
      {"pairings", leading_pairings(field.standings, rows)},
      {"most_crossed", kMostCrossed},
      {"cross", cross_grid(field.standings, rows)},
      {"rounds", field.placings.rounds},
      {"options", rule_options(field.tournament.conditions.rules)},
      {"placings", placings_in(field.placings, slice)},
      {"match", field.match},
      {"unrated", unrated_entries(field.tournament)},
      {"warnings", list_of(field.warnings)}};
}

Sheet opponents_on_ladder(const Database& database, const StoredTournament& ladder,
                          const BotVersion& version) {
  std::multimap<double, Row, std::greater<>> by_rating;
  for (const auto& [id, pairing] :
       pairings_of_version(database, ladder.id, version.id, Slice::kPage)) {
    const Entry opponent = load_entry(database, ladder.id, id);
    const Totals totals = pairing.totals(ladder.conditions.scoring);
    if (!opponent.rated() || totals.games() == 0) continue;
    const auto rating = find_version_rating(database, ladder.id, id);
    by_rating.emplace(rating ? *rating->elo : 0, pairing_row(version, opponent.version, totals));
  }
  std::vector<Row> rows;
  for (auto& [elo, row] : by_rating) rows.push_back(std::move(row));
  return sheet_of(pairing_columns(), std::move(rows));
}

}  // namespace congkak::arena
