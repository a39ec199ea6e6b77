#include "arena/web/documents.hpp"

#include <algorithm>
#include <span>

#include "arena/common/words.hpp"
#include "arena/reports/lists.hpp"
#include "arena/reports/match_report.hpp"
#include "arena/reports/standings_report.hpp"
#include "arena/reports/tune_report.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/submissions.hpp"
#include "arena/web/game_documents.hpp"
#include "arena/web/http/messages.hpp"
#include "arena/web/rows.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// The best bots that `pairings` and the more compact `cross` cover, since both grow with the
/// square of the field. Each bot's own page has all of its row.
constexpr std::size_t kMostCrossed = 40;
constexpr std::size_t kWidestGrid = 100;

/// Commands and refusals hold the machine's paths.
Sheet public_bots(const Database& database) {
  return only_columns(bots_sheet(database, std::nullopt),
                      {"bot", "version", "status", "games", "created", "hash", "submitted"});
}

Value leading_pairings(const Standings& standings) {
  std::set<std::string> leaders;
  for (const int bot : standings.ratings.ranking) {
    if (leaders.size() < kMostCrossed) leaders.insert(standings.entries[bot].version.name);
  }
  return to_value(only_rows(pairings_sheet(standings, leaders), "opponent", leaders));
}

Value::List cross_grid(const Standings& standings) {
  const std::span all(standings.ratings.ranking);
  const auto ranking = all.first(std::min(all.size(), kWidestGrid));
  Value::List grid;
  for (const int bot : ranking) {
    Value::List row;
    for (const int opponent : ranking) {
      const Totals totals =
          bot == opponent
              ? Totals{}
              : standings.tally.pairing(bot, opponent).totals(standings.tally.scoring());
      const Value score = totals.possible > 0 ? rounded(totals.score(), 6) : Value();
      row.push_back(totals.games() == 0 ? Value()
                                        : Value(Value::List{totals.games(), totals.wins,
                                                            totals.draws, totals.losses, score}));
    }
    grid.emplace_back(std::move(row));
  }
  return grid;
}

Value::List unrated_tournaments(const Database& database, const std::string& bot) {
  Value::List entries;
  for (const UnratedEntry& entry : unrated_entries_of(database, bot)) {
    entries.emplace_back(Value::Object{
        {"tournament", entry.tournament}, {"version", entry.version}, {"status", entry.status}});
  }
  return entries;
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

}  // namespace

struct Documents::Rated {
  Standings standings;
  WrittenJson table;
  WrittenJson document;
};

Stamp Documents::stamp_of(const Database& database, const TournamentName& tournament) const {
  if (is_snapshot_) return {};
  const bool running = is_running(database.path(), tournament.name);
  return {tournament_stamp(database, tournament.id) + (running ? "+" : "-"), running};
}

Stamp Documents::stamp_of_all(const Database& database) const {
  if (is_snapshot_) return {};
  Stamp stamp{bots_stamp(database)};
  for (const auto& tournament : tournament_names(database)) {
    const Stamp own = stamp_of(database, tournament);
    stamp.text += own.text;
    stamp.running |= own.running;
  }
  return stamp;
}

std::shared_ptr<const Documents::Rated> Documents::rated(const Database& database,
                                                         const TournamentName& tournament) {
  return rated_.get(tournament.name, stamp_of(database, tournament), [&] {
    const StoredTournament stored = load_tournament(database, tournament.id);
    Rated rated{standings_of(database, stored)};
    const Standings& standings = rated.standings;
    const PlacingsReport placings = placings_report(database, stored);
    rated.table.text = to_json(to_value(standings_sheet(standings, placings)));
    const bool is_match = standings.entries.size() == 2 && placings.keys.empty();
    rated.document.text = to_json(Value::Object{
        {"tournament", objects_of(tournaments_sheet(database, {stored.id})).at(0)},
        {"standings", rated.table},
        {"pairings", leading_pairings(standings)},
        {"most_crossed", kMostCrossed},
        {"cross", cross_grid(standings)},
        {"rounds", placings.rounds},
        {"options", rule_options(stored.conditions.rules)},
        {"placings", placings.keys.empty() ? Value() : to_value(placings.sheet)},
        {"match", is_match ? Value(match_report(database, stored, standings).fields()) : Value()},
        {"unrated", unrated_entries(stored)},
        {"warnings", list_of(rating_warnings(standings))}});
    return rated;
  });
}

Value::Object Documents::names(const Database& database) {
  Value::List tournaments;
  for (const auto& tournament : tournament_names(database))
    tournaments.emplace_back(tournament.name);
  Value::List reasons;
  for (int i = 0; i < kReasonCount; ++i) reasons.emplace_back(to_string(static_cast<Reason>(i)));
  return {{"tournaments", tournaments},
          {"bots", list_of(bot_names(database))},
          {"refused", list_of(refused_names(database))},
          {"reasons", reasons},
          {"tunes", list_of(tune_names(database))}};
}

Value Documents::tournaments(const Database& database) {
  return to_value(tournaments_sheet(database, tournament_ids(database)));
}

Value Documents::bots(const Database& database) { return to_value(public_bots(database)); }

Value Documents::tunes(const Database& database) { return to_value(tunes_sheet(database)); }

Value Documents::tune(const Database& database, const std::string& name) {
  const auto tune = find_tune(database, name);
  if (!tune) {
    throw HttpError(
        404, "there is no tune " + in_quotes(name) + did_you_mean(name, tune_names(database)));
  }
  Value::Object fields = tune_fields(database, *tune);
  fields.push_back({"advice", list_of(tune_advice(*tune))});
  fields.push_back({"history", tune_history(database, *tune)});
  return fields;
}

Value Documents::standings(const Database& database, const std::string& tournament) {
  return rated(database, known_tournament(database, tournament))->table;
}

Value Documents::tournament(const Database& database, const std::string& name) {
  return rated(database, known_tournament(database, name))->document;
}

Value Documents::bot(const Database& database, const std::string& name, const SeesOutput& sees) {
  if (submission_attempts(database, name).empty()) check_known_bot(database, name);
  Value::List results;
  for (const auto& tournament : tournaments_rating(database, name)) {
    const auto known = rated(database, tournament);
    const Sheet opponents = pairings_sheet(known->standings, {name});
    results.emplace_back(
        Value::Object{{"tournament", tournament.name}, {"opponents", to_value(opponents)}});
  }
  const Stamp stamp = stamp_of_all(database);
  const auto versions = bots_.get("", stamp, [&] { return public_bots(database); });
  const auto history = history_.get(
      "", stamp, [&] { return history_sheet(database, tournament_ids(database), {}); });
  return Value::Object{{"bot", name},
                       {"versions", to_value(only_rows(*versions, "bot", {name}))},
                       {"history", to_value(only_rows(*history, "bot", {name}))},
                       {"results", std::move(results)},
                       {"unrated", unrated_tournaments(database, name)},
                       {"time", time_use(database, name)},
                       {"faults", recent_faults(database, name, sees)}};
}

TournamentName known_tournament(const Database& database, const std::string& name) {
  std::vector<std::string> names;
  for (auto& tournament : tournament_names(database)) {
    if (tournament.name == name) return tournament;
    names.push_back(tournament.name);
  }
  throw HttpError(404, "there is no tournament " + in_quotes(name) + did_you_mean(name, names));
}

void check_known_bot(const Database& database, const std::string& name) {
  if (has_bot(database, name)) return;
  throw HttpError(404,
                  "there is no bot " + in_quotes(name) + did_you_mean(name, bot_names(database)));
}

}  // namespace congkak::arena
