#include "arena/store/rulings.hpp"

#include <set>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

Entry playing_entry(const StoredTournament& tournament, const std::string& bot) {
  const Entry* entry = tournament.current_entry(bot);
  if (entry == nullptr) {
    throw InputError(fmt::format("{} does not play in the tournament {}", in_quotes(bot),
                                 in_quotes(tournament.name)));
  }
  return *entry;
}

void mark_undone(const Database& database, std::int64_t ruling, const std::string& note) {
  database
      .query("UPDATE ruling SET undone = CURRENT_TIMESTAMP, undo_note = ? WHERE id = ?",
             to_utf8(note), ruling)
      .run();
}

/// Makes `version` the one that plays in the place of `old`.
void swap_entry(const Database& database, std::int64_t tournament, Entry old,
                const BotVersion& version) {
  Entry successor = old;
  successor.version = version;
  old.replaced = true;
  old.disqualified = false;
  store_entry(database, tournament, old);
  store_entry(database, tournament, successor);
}

}  // namespace

void disqualify(const Database& database, const StoredTournament& tournament,
                const std::string& bot, const std::string& note) {
  Entry entry = playing_entry(tournament, bot);
  if (entry.disqualified) throw InputError(in_quotes(bot) + " is disqualified already");
  entry.disqualified = true;
  store_entry(database, tournament.id, entry);
  database
      .query(
          "INSERT INTO ruling (tournament_id, kind, version_id, note) VALUES (?, 'disqualify', ?, "
          "?)",
          tournament.id, entry.version.id, to_utf8(note))
      .run();
}

void undo_disqualify(const Database& database, const StoredTournament& tournament,
                     const std::string& bot, const std::string& note) {
  Entry entry = playing_entry(tournament, bot);
  const auto ruling = database.number(
      "SELECT max(id) FROM rulings WHERE tournament = ? AND kind = 'disqualify' AND bot = ?",
      tournament.name, bot);
  if (!entry.disqualified || !ruling) {
    throw InputError(in_quotes(bot) + " is not disqualified, so there is nothing to undo");
  }
  entry.disqualified = false;
  store_entry(database, tournament.id, entry);
  mark_undone(database, *ruling, note);
}

void replace_version(const Database& database, const StoredTournament& tournament,
                     const BotVersion& version, const std::string& note) {
  const Entry old = playing_entry(tournament, version.name);
  if (old.version.id == version.id) {
    throw InputError(version.label() + " is the version that plays already");
  }
  swap_entry(database, tournament.id, old, version);
  database
      .query(
          "INSERT INTO ruling (tournament_id, kind, version_id, new_version_id, note) "
          "VALUES (?, 'replace', ?, ?, ?)",
          tournament.id, old.version.id, version.id, to_utf8(note))
      .run();
}

BotVersion undo_replace(const Database& database, const StoredTournament& tournament,
                        const SubmissionRef& bot, const std::string& note) {
  const Entry entry = playing_entry(tournament, bot.name);
  if (bot.version && *bot.version != entry.version.number) {
    throw InputError(fmt::format("the version that plays is {}; only its replacement can be undone",
                                 entry.version.label()));
  }
  Query ruling = database.query(
      "SELECT id, version_id FROM ruling WHERE tournament_id = ? AND new_version_id = ? "
      "AND undone IS NULL ORDER BY id DESC",
      tournament.id, entry.version.id);
  if (!ruling.next()) {
    throw InputError(in_quotes(bot.name) + " was not replaced, so there is nothing to undo");
  }
  BotVersion earlier = load_version(database, ruling.integer(1));
  swap_entry(database, tournament.id, entry, earlier);
  mark_undone(database, ruling.integer(0), note);
  return earlier;
}

bool has_replacement_ruling(const Database& database, std::int64_t tournament,
                            std::int64_t version) {
  return database
      .number(
          "SELECT id FROM ruling WHERE tournament_id = ? AND kind = 'replace' "
          "AND ? = iif(undone IS NULL, version_id, new_version_id)",
          tournament, version)
      .has_value();
}

std::string disqualification_note(const Database& database, const std::string& contest,
                                  const std::string& bot) {
  Query row = database.query(R"sql(
      SELECT note FROM rulings r JOIN tournaments t ON t.name = r.tournament
      WHERE kind = 'disqualify' AND undone IS NULL AND bot = ? AND contest = ?
      ORDER BY r.id DESC)sql",
                             bot, contest);
  return row.next() ? row.text("note") : "";
}

void void_games(const Database& database, std::span<const std::int64_t> games,
                const std::string& note) {
  database
      .query(
          "INSERT INTO ruling (tournament_id, kind, game_id, note) SELECT tournament_id, 'void', "
          "id, ? FROM game WHERE id = ?",
          to_utf8(note), games.front())
      .run();
  const std::int64_t ruling = database.last_insert_id();
  Query strike(database, "UPDATE game SET voided = id WHERE id = ? AND NOT voided RETURNING id");
  Query add(database, "INSERT INTO ruling_game (ruling_id, game_id) VALUES (?, ?)");
  for (const std::int64_t game : games) {
    if (!strike.with(game).next()) throw InputError(fmt::format("game {} is void already", game));
    strike.run();
    add.with(ruling, game).run();
  }
}

Unvoided undo_void(const Database& database, std::span<const std::int64_t> games,
                   const std::string& note) {
  std::set<std::int64_t> rulings;
  Query ruling_of(database,
                  "SELECT id FROM ruling_game g JOIN ruling ON id = ruling_id WHERE g.game_id = ? "
                  "AND undone IS NULL");
  for (const std::int64_t game : games) {
    if (!ruling_of.with(game).next())
      throw InputError(fmt::format("game {} is not void, so there is nothing to undo", game));
    rulings.insert(ruling_of.integer(0));
    ruling_of.reset();
  }

  Unvoided all;
  // Newest first: where a game and its replay are both void, the older one ends up counting.
  for (auto ruling = rulings.rbegin(); ruling != rulings.rend(); ++ruling) {
    Unvoided own;
    Query row = database.query(
        "SELECT one.id, other.id FROM ruling_game CROSS JOIN game one ON one.id = game_id LEFT "
        "JOIN game other "
        "ON (other.tournament_id, other.first, other.second, other.round, other.number, "
        "other.voided) = (one.tournament_id, one.first, one.second, one.round, one.number, 0) "
        "WHERE ruling_id = ?",
        *ruling);
    while (row.next()) {
      own.games.push_back(row.integer(0));
      if (!row.is_null(1)) own.replays.push_back(row.integer(1));
    }
    if (!own.replays.empty()) {
      void_games(database, own.replays,
                 own.games.size() == 1
                     ? fmt::format("game {} counts again in its place", own.games.front())
                     : fmt::format("the games of ruling {} count again in their place", *ruling));
    }
    database
        .query(
            "UPDATE game SET voided = 0 WHERE id IN (SELECT game_id FROM ruling_game WHERE "
            "ruling_id = ?)",
            *ruling)
        .run();
    mark_undone(database, *ruling, note);
    all.games.insert(all.games.end(), own.games.begin(), own.games.end());
    all.replays.insert(all.replays.end(), own.replays.begin(), own.replays.end());
  }
  return all;
}

}  // namespace congkak::arena
