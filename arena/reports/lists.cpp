#include "arena/reports/lists.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "arena/common/moment.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/placings.hpp"
#include "arena/reports/progress.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/submissions.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {
namespace {

Value unless_empty(const std::string& text) { return text.empty() ? Value() : Value(text); }

std::string status_of(const BotVersion& version) {
  return version.retired ? "retired" : version.submitted() ? "submitted" : "command";
}

/// By version and time control.
using RatingRows = std::map<std::pair<std::int64_t, std::string>, RatingRow>;

RatingRows rows_by_entry(const Standings& standings) {
  RatingRows rows;
  for (const RatingRow& row : standings.rows()) {
    rows[{row.version_id, standings.entries[row.bot].time}] = row;
  }
  return rows;
}

}  // namespace

Sheet tournaments_sheet(const Database& database, const std::vector<std::int64_t>& tournaments) {
  std::vector<Row> rows;
  for (const auto id : tournaments) {
    const StoredTournament one = load_settings(database, id);
    rows.push_back({one.name, one.format.name, to_string(one.conditions.rules), one.conditions.time,
                    to_string(one.conditions.scoring), one.conditions.openings,
                    count_rated_entries(database, id), count_games(database, id), one.planned,
                    state_of(database, one), one.created, unless_empty(one.finished),
                    unless_empty(one.conclusion), one.protections, games_done(database, one),
                    kind_of(one)});
  }
  std::vector<Column> columns;
  for (const char* key :
       {"name", "format", "rules", "time", "scoring", "openings", "bots", "games", "planned",
        "state", "created", "finished", "conclusion", "protections", "done", "kind"}) {
    columns.push_back({key});
  }
  return sheet_of(std::move(columns), std::move(rows));
}

Sheet tournaments_table(const Database& database, const std::vector<std::int64_t>& tournaments) {
  std::vector<Row> rows;
  for (const auto id : tournaments) {
    const StoredTournament one = load_settings(database, id);
    std::string games = with_commas(games_done(database, one));
    if (one.finished.empty() && one.planned) games += " of " + with_commas(*one.planned);
    rows.push_back({one.name, kind_of(one), to_string(one.conditions.rules), one.conditions.time,
                    count_rated_entries(database, id), games, state_of(database, one),
                    one.created});
  }
  return sheet_of(
      {{"name"}, {"format"}, {"rules"}, {"time"}, {"bots"}, {"games"}, {"state"}, {"created"}},
      std::move(rows));
}

Sheet bots_sheet(const Database& database, const std::optional<StoredTournament>& tournament,
                 bool for_people) {
  auto games =
      games_by_version(database, tournament ? std::optional(tournament->id) : std::nullopt);
  std::set<std::int64_t> current;
  for (const BotVersion& version : latest_submissions(database)) current.insert(version.id);
  std::multimap<std::string, Row> by_name;
  bool any_options = false;
  const auto add = [&](const BotVersion& version, const std::string& status) {
    by_name.emplace(version.name,
                    Row{version.name, version.number, status, games[version.id], version.created,
                        version.hash, version.submitted(), join_command(version.command), Value(),
                        version.submitted() ? Value(current.contains(version.id)) : Value(),
                        unless_empty(options_text(version.options))});
    any_options |= !version.options.empty();
  };
  if (tournament) {
    for (const Entry& entry : tournament->entries) add(entry.version, entry.status());
  } else {
    for (const BotVersion& version : all_versions(database)) {
      // Such a name only stands in for a team's code, in its challenges.
      if (!version.name.starts_with('@')) add(version, status_of(version));
    }
    std::map<std::string, SubmissionAttempt> last;
    for (auto& attempt : submission_attempts(database)) last[attempt.bot] = attempt;
    for (const auto& [name, attempt] : last) {
      if (attempt.version) continue;
      by_name.emplace(name, Row{name, Value(), "refused", 0, utc_text(attempt.submitted), Value(),
                                true, Value(), attempt.refusal, false, Value()});
    }
  }
  constexpr auto kHidden = Column::Look::hidden;
  std::vector<Row> rows;
  bool any_refused = false;
  for (auto& [name, row] : by_name) {
    any_refused |= *row[2].as<std::string>() == "refused";
    rows.push_back(std::move(row));
  }
  if (for_people)
    std::ranges::stable_sort(rows, sorts_before,
                             [](const Row& row) { return *row[0].as<std::string>(); });
  return sheet_of({{"bot"},
                   {"version"},
                   {"status"},
                   {"games"},
                   {"created"},
                   {"hash", kHidden},
                   {"submitted", kHidden},
                   {"command"},
                   {"refusal", any_refused ? Column::Look::plain : kHidden},
                   {"current", current.empty() ? kHidden : Column::Look::plain},
                   {"options", any_options ? Column::Look::plain : kHidden}},
                  std::move(rows));
}

Sheet public_bots_sheet(const Database& database, const std::vector<std::string>& names) {
  std::vector<Row> rows;
  for (const std::string& name : names) {
    for (const BotVersion& version : versions_of(database, name)) {
      rows.push_back({name, version.number, status_of(version),
                      games_of_version(database, version.id), version.created, version.hash,
                      version.submitted()});
    }
    const auto attempts = submission_attempts(database, name);
    if (!attempts.empty() && !attempts.back().version)
      rows.push_back(
          {name, Value(), "refused", 0, utc_text(attempts.back().submitted), Value(), true});
  }
  return sheet_of(
      {{"bot"}, {"version"}, {"status"}, {"games"}, {"created"}, {"hash"}, {"submitted"}},
      std::move(rows));
}

Sheet attempts_sheet(const Database& database) {
  std::vector<Row> rows;
  for (const auto& attempt : submission_attempts(database)) {
    const auto sent = attempt.arrival.sent;
    rows.push_back({utc_text(attempt.submitted), attempt.bot, attempt.version,
                    attempt.arrival.source, unless_empty(attempt.refusal),
                    sent ? Value(utc_text(*sent)) : Value(), attempt.arrival.marked_late,
                    unless_empty(submission_log(database, attempt.id))});
  }
  constexpr auto kHidden = Column::Look::hidden;
  return sheet_of({{"submitted"},
                   {"bot"},
                   {"version"},
                   {"source"},
                   {"refusal"},
                   {"sent", kHidden},
                   {"marked_late", kHidden},
                   {"log", kHidden}},
                  std::move(rows));
}

Sheet history_sheet(const Database& database, const std::vector<std::int64_t>& tournaments,
                    const SubmissionRef& bot) {
  std::vector<Standings> pools;
  const auto pool_of = [&](const StoredTournament& tournament) -> const Standings& {
    for (const Standings& pool : pools) {
      if (std::ranges::count(pool.tournaments, tournament.name) > 0) return pool;
    }
    return pools.emplace_back(pooled_standings(database, latest_alike(database, tournament)));
  };
  std::vector<Row> rows;
  bool any_placed = false;
  for (const auto id : tournaments) {
    const StoredTournament tournament = load_tournament(database, id);
    std::vector<Entry> entries = tournament.rated_entries();
    std::erase_if(entries, [&](const Entry& entry) {
      return (!bot.name.empty() && entry.version.name != bot.name) ||
             entry.version.number != bot.version.value_or(entry.version.number);
    });
    if (entries.empty() || !tournament.purpose.is_rated()) continue;
    const Standings& pool = pool_of(tournament);
    std::optional<Standings> alone;
    const Standings& standings =
        pool.tournaments.size() == 1 ? pool : alone.emplace(standings_of(database, tournament));
    RatingRows own_rows = rows_by_entry(standings);
    RatingRows pooled_rows = rows_by_entry(pool);
    const PlacingsReport placings = placings_report(database, tournament);
    any_placed |= !placings.keys.empty();
    for (const Entry& entry : entries) {
      const RatingRow& own = own_rows[{entry.version.id, entry.time}];
      const RatingRow& pooled = pooled_rows[{entry.version.id, entry.time}];
      const Value place =
          placings.keys.empty() ? Value(own.rank) : placings.of_bot.at(entry.version.name).front();
      rows.push_back(
          history_row(tournament, entry, {own, std::ssize(standings.entries), pooled, place}));
    }
  }
  return history_sheet(std::move(rows), any_placed);
}

Row history_row(const StoredTournament& tournament, const Entry& entry,
                const HistoryFigures& figures) {
  const auto& [own, bots, pooled, place] = figures;
  return {tournament.created,
          tournament.name,
          entry.version.name,
          entry.version.number,
          own.rank,
          bots,
          rounded(own.elo, 2),
          rounded(own.error, 2),
          rounded(own.score, 6),
          own.games,
          own.faults,
          rounded(pooled.elo, 2),
          rounded(pooled.error, 2),
          to_string(tournament.conditions.rules),
          entry.time,
          place,
          kind_of(tournament)};
}

Sheet history_sheet(std::vector<Row> rows, bool any_placed) {
  using Look = Column::Look;
  return sheet_of({{"date"},
                   {"tournament"},
                   {"bot", Look::hidden},
                   {"version", Look::plain, "ver"},
                   {"rank", Look::plain, any_placed ? "elo rank" : "rank"},
                   {"bots", Look::plain, "of"},
                   {"elo", Look::whole},
                   {"error", Look::whole, "+/-"},
                   {"score", Look::percent},
                   {"games"},
                   {"faults"},
                   {"overall_elo", Look::whole, "overall"},
                   {"overall_error", Look::whole, "+/-"},
                   {"rules"},
                   {"time"},
                   {"place", any_placed ? Look::plain : Look::hidden},
                   {"kind", Look::hidden}},
                  std::move(rows));
}

}  // namespace congkak::arena
