#include "arena/store/game_pages.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

// The paging queries fix every column of an index by `=` or `IN`. Each index range that matches is
// then in id order, so SQLite stops reading it once no later row can enter the page.
namespace congkak::arena {
namespace {

using EndingTest = std::function<bool(Reason, Result, Seat)>;

/// One number for how a game ended. The indexes game_by_ending and game_by_pairing hold the same.
int ending_code(int reason, int result) { return reason * 4 + result; }

/// An SQL list of the codes of the endings that pass `wanted` for a bot at `seat`.
std::string ending_codes(const EndingTest& wanted, Seat seat, int factor = 1, int offset = 0) {
  std::string codes = "-1";
  for (int reason = 0; reason < kReasonCount; ++reason) {
    for (int result = 0; result < kResultCount; ++result) {
      if (!wanted(static_cast<Reason>(reason), static_cast<Result>(result), seat)) continue;
      codes += fmt::format(",{}", ending_code(reason, result) * factor + offset);
    }
  }
  return codes;
}

std::vector<std::int64_t> newest_of_bot(const Database& database, const GameFilter& filter,
                                        const EndingTest& wanted, std::int64_t count,
                                        std::int64_t before, bool rated_only) {
  constexpr std::string_view kSql = R"sql(
    SELECT g.id FROM entry own CROSS JOIN tournament t CROSS JOIN game_count c {count_index}
      CROSS JOIN game g INDEXED BY game_by_pairing
      WHERE own.version_id IN (SELECT version_id FROM bots WHERE bot = ?1)
        AND t.id = own.tournament_id AND (?2 IS NULL OR t.name = ?2)
        AND c.tournament_id = t.id AND c.{own} = own.version_id
      AND (?3 IS NULL OR c.{other} IN (SELECT version_id FROM bots WHERE bot = ?3))
      AND g.tournament_id = t.id AND g.first = c.first AND g.second = c.second
      AND (reason * 4 + result) * 2 + number % 2 IN ({even_games}, {odd_games})
      AND g.id < ?4 {rated_only}
    ORDER BY g.id DESC LIMIT ?5)sql";
  constexpr const char* kRatedOnly = R"sql(
      AND NOT g.voided
      AND NOT EXISTS (SELECT 1 FROM entry e
                      WHERE e.tournament_id = t.id AND e.version_id IN (c.first, c.second)
                        AND (e.removed OR e.replaced OR e.disqualified)))sql";
  std::vector<std::int64_t> ids;
  // The bot is either the first or the second of a pairing, and each has an index of its own.
  for (const bool first : {true, false}) {
    const Seat in_even_games = first ? Seat::south : Seat::north;
    const std::string sql = fmt::format(
        kSql, fmt::arg("count_index", first ? "" : "INDEXED BY game_count_by_second"),
        fmt::arg("own", first ? "first" : "second"), fmt::arg("other", first ? "second" : "first"),
        fmt::arg("even_games", ending_codes(wanted, in_even_games, 2, 0)),
        fmt::arg("odd_games", ending_codes(wanted, opponent(in_even_games), 2, 1)),
        fmt::arg("rated_only", rated_only ? kRatedOnly : ""));
    const auto found = database.list<std::int64_t>(sql, filter.bot, filter.tournament,
                                                   filter.opponent, before, count);
    ids.insert(ids.end(), found.begin(), found.end());
  }
  std::ranges::sort(ids, std::greater<>());
  if (std::ssize(ids) > count) ids.resize(static_cast<std::size_t>(count));
  return ids;
}

/// Whether the index ranges to search may be thousands: a contest's reference meets every version
/// on the ladder, and each challenge is a tournament.
bool is_spread_widely(const Database& database, const GameFilter& filter) {
  if (filter.opponent || (!filter.bot && filter.tournament)) return false;
  const auto found = filter.bot ? database.number(R"sql(
      SELECT 1 FROM reference r CROSS JOIN bots b USING (version_id) WHERE b.bot = ?)sql",
                                                  filter.bot)
                                : database.number("SELECT 1 FROM tournament LIMIT 1 OFFSET 100");
  return found.has_value();
}

/// The games that pass the filter among the database's last few thousand.
std::vector<std::int64_t> newest_of_latest(const Database& database, const GameFilter& filter,
                                           const EndingTest& wanted, std::int64_t count,
                                           std::int64_t before) {
  constexpr std::string_view kSql = R"sql(
      SELECT g.id FROM game g NOT INDEXED CROSS JOIN tournament t ON t.id = g.tournament_id
      WHERE g.id < ?3 AND g.id > min(?3, (SELECT max(id) FROM game)) - 20000
        AND (?2 IS NULL OR t.name = ?2) AND CASE
          WHEN ?1 IS NULL OR iif(number % 2, second, first) IN (SELECT version_id FROM bots WHERE bot = ?1)
            THEN reason * 4 + result IN ({})
          WHEN iif(number % 2, first, second) IN (SELECT version_id FROM bots WHERE bot = ?1)
            THEN reason * 4 + result IN ({}) END
      ORDER BY g.id DESC LIMIT ?4)sql";
  return database.list<std::int64_t>(
      fmt::format(kSql, ending_codes(wanted, Seat::south), ending_codes(wanted, Seat::north)),
      filter.bot, filter.tournament, before, count);
}

}  // namespace

std::vector<std::int64_t> newest_games(const Database& database, const GameFilter& filter,
                                       std::int64_t count, std::int64_t before, BotScope scope) {
  const EndingTest wanted = [&](Reason reason, Result result, Seat seat) {
    return reason == filter.reason.value_or(reason) && result == filter.result.value_or(result) &&
           (!filter.faults_only || is_fault(reason)) &&
           (!scope.own_faults || (is_fault(reason) && result != win_for(seat))) &&
           (!filter.bot_won || result == win_for(seat)) &&
           (!filter.bot_lost || result == win_for(opponent(seat)));
  };
  if (!scope.rated && is_spread_widely(database, filter)) {
    auto ids = newest_of_latest(database, filter, wanted, count, before);
    if (std::ssize(ids) == count) return ids;
  }
  if (filter.bot) return newest_of_bot(database, filter, wanted, count, before, scope.rated);
  constexpr std::string_view kSql = R"sql(
    SELECT g.id FROM tournament t CROSS JOIN game g INDEXED BY game_by_ending
    WHERE {} AND g.tournament_id = t.id
      AND reason * 4 + result IN ({}) AND g.id < ?2
    ORDER BY g.id DESC LIMIT ?3)sql";
  return database.list<std::int64_t>(
      fmt::format(kSql, filter.tournament ? "t.name = ?1" : "?1 IS NULL",
                  ending_codes(wanted, Seat::south)),
      filter.tournament, before, count);
}

std::vector<std::int64_t> newest_faults(const Database& database, const std::string& bot,
                                        std::int64_t count) {
  // Most references have none, and finding that out from their games would take long.
  constexpr const char* kHasFault = R"sql(
      SELECT 1 FROM bots b CROSS JOIN fault_count ON iif(by_second, second, first) = +b.version_id
      WHERE b.bot = ?)sql";
  if (is_spread_widely(database, {.bot = bot}) && !database.number(kHasFault, bot)) return {};
  return newest_games(database, {.bot = bot}, count, INT64_MAX, {.own_faults = true});
}

std::vector<std::int64_t> spread_of_games(const Database& database, std::int64_t count) {
  constexpr const char* kSql = R"sql(
    SELECT id FROM (
      SELECT id,
             row_number() OVER (PARTITION BY tournament_id, first, second ORDER BY id DESC) AS turn
      FROM game WHERE tournament_id IN (SELECT id FROM tournament))
    ORDER BY turn, id DESC LIMIT ?)sql";
  return database.list<std::int64_t>(kSql, count);
}

}  // namespace congkak::arena
