#include "arena/store/rulings.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/store/contests.hpp"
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

template <typename... Values>
std::vector<StoredRuling> rulings_where(const Database& database, const std::string& condition,
                                        const Values&... values) {
  Query row = database.query(R"sql(
    SELECT *, strftime('%s', made) AS made_at, strftime('%s', undone) AS undone_at,
           (SELECT earlier_choice FROM ruling WHERE id = r.id) AS earlier_choice
    FROM rulings r WHERE )sql" + condition +
                                 " ORDER BY id",
                             values...);
  std::vector<StoredRuling> rulings;
  while (row.next()) {
    rulings.push_back({.id = row.integer("id"),
                       .kind = row.text("kind"),
                       .stage = row.text("stage"),
                       .tournament = row.text("tournament"),
                       .bot = row.text("bot"),
                       .version = row.maybe<int>("version"),
                       .new_version = row.maybe<int>("new_version"),
                       .earlier_choice = row.maybe<int>("earlier_choice"),
                       .game = row.maybe<std::int64_t>("game"),
                       .games = row.maybe<std::int64_t>("games"),
                       .note = row.text("note"),
                       .made = row.integer("made_at"),
                       .undone = row.maybe<std::int64_t>("undone_at")});
  }
  return rulings;
}

}  // namespace

std::vector<StoredRuling> contest_rulings(const Database& database, const std::string& contest) {
  return rulings_where(database, "contest = ?", contest);
}

std::vector<StoredRuling> standing_rulings(const Database& database, const std::string& contest,
                                           const std::string& kind) {
  return rulings_where(database, "contest = ? AND kind = ? AND undone IS NULL", contest, kind);
}

void store_contest_ruling(const Database& database, const std::string& contest,
                          const StoredRuling& ruling) {
  Query add(database, R"sql(
    INSERT INTO ruling (contest_id, kind, bot_id, version_id, new_version_id, earlier_choice, note)
    SELECT ?1, ?2, b.id, (SELECT id FROM version WHERE bot_id = b.id AND number = ?4),
           (SELECT id FROM version WHERE bot_id = b.id AND number = ?5), ?6, ?7
    FROM bot b WHERE name = ?3)sql");
  add.with(store_contest(database, contest), ruling.kind, ruling.bot, ruling.version,
           ruling.new_version, ruling.earlier_choice, to_utf8(ruling.note))
      .run();
}

void mark_undone(const Database& database, std::int64_t ruling, const std::string& note) {
  database
      .query("UPDATE ruling SET undone = CURRENT_TIMESTAMP, undo_note = ? WHERE id = ?",
             to_utf8(note), ruling)
      .run();
}

std::vector<std::string> update_disqualified_entries(const Database& database,
                                                     const std::string& contest,
                                                     const std::string& bot) {
  const std::vector<StoredRuling> rulings = standing_rulings(database, contest, "disqualify");
  constexpr const char* kSql =
      "SELECT id FROM tournament WHERE role IN ('stage', 'ladder') AND contest_id = ?";
  std::vector<std::string> changed;
  for (const auto id : database.list<std::int64_t>(kSql, find_contest(database, contest))) {
    const StoredTournament tournament = load_tournament(database, id);
    const bool is_out = std::ranges::any_of(rulings, [&](const StoredRuling& ruling) {
      return ruling.bot == bot && (ruling.stage.empty() || ruling.tournament == tournament.name);
    });
    const Entry* current = tournament.current_entry(bot);
    if (current == nullptr || current->disqualified == is_out) continue;
    Entry entry = *current;
    entry.disqualified = is_out;
    store_entry(database, id, entry);
    changed.push_back(tournament.name);
  }
  return changed;
}

std::string set_aside(const Database& database, const StoredTournament& tournament) {
  std::string name;
  for (int number = 1; name.empty() || find_tournament(database, name); ++number)
    name = fmt::format("{} (set aside {})", tournament.name, number);
  database
      .query("UPDATE ruling SET stage = ? WHERE tournament_id = ?", tournament.name, tournament.id)
      .run();
  Query rename(database, R"sql(
    UPDATE tournament SET name = ?, role = 'set aside', published = FALSE, last_run = 0
    WHERE id = ?)sql");
  rename.with(name, tournament.id).run();
  // The teams' pages must not mix these ratings with the new ladder's.
  if (tournament.purpose.role == Role::ladder)
    database.query("DELETE FROM ladder_rating WHERE contest = ?", tournament.purpose.contest).run();
  return name;
}

void disqualify(const Database& database, const StoredTournament& tournament,
                const std::string& bot, const std::string& note) {
  Entry entry = playing_entry(tournament, bot);
  if (entry.disqualified) throw InputError(in_quotes(bot) + " is disqualified already");
  entry.disqualified = true;
  store_entry(database, tournament.id, entry);
  Query add(database, R"sql(
    INSERT INTO ruling (tournament_id, kind, version_id, note) VALUES (?, 'disqualify', ?, ?))sql");
  add.with(tournament.id, entry.version.id, to_utf8(note)).run();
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
  Query add(database, R"sql(
    INSERT INTO ruling (tournament_id, kind, version_id, new_version_id, note)
    VALUES (?, 'replace', ?, ?, ?))sql");
  add.with(tournament.id, old.version.id, version.id, to_utf8(note)).run();
}

BotVersion undo_replace(const Database& database, const StoredTournament& tournament,
                        const SubmissionRef& bot, const std::string& note) {
  const Entry entry = playing_entry(tournament, bot.name);
  if (bot.version && *bot.version != entry.version.number) {
    throw InputError(fmt::format("the version that plays is {}; only its replacement can be undone",
                                 entry.version.label()));
  }
  Query ruling(database, R"sql(
    SELECT id, version_id FROM ruling
    WHERE tournament_id = ? AND new_version_id = ? AND undone IS NULL ORDER BY id DESC)sql");
  if (!ruling.with(tournament.id, entry.version.id).next()) {
    throw InputError(in_quotes(bot.name) + " was not replaced, so there is nothing to undo");
  }
  BotVersion earlier = load_version(database, ruling.integer("version_id"));
  swap_entry(database, tournament.id, entry, earlier);
  mark_undone(database, ruling.integer("id"), note);
  return earlier;
}

bool has_replacement_ruling(const Database& database, std::int64_t tournament,
                            std::int64_t version) {
  constexpr const char* kSql = R"sql(
    SELECT id FROM ruling WHERE tournament_id = ? AND kind = 'replace'
      AND ? = iif(undone IS NULL, version_id, new_version_id))sql";
  return database.number(kSql, tournament, version).has_value();
}

void void_games(const Database& database, std::span<const std::int64_t> games,
                const std::string& note) {
  Query add_ruling(database, R"sql(
    INSERT INTO ruling (tournament_id, kind, game_id, note)
    SELECT tournament_id, 'void', id, ? FROM game WHERE id = ?)sql");
  add_ruling.with(to_utf8(note), games.front()).run();
  const std::int64_t ruling = database.last_insert_id();
  Query strike(database, "UPDATE game SET voided = id WHERE id = ? AND voided <= 0 RETURNING id");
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
  Query ruling_of(database, R"sql(
    SELECT id FROM ruling_game g JOIN ruling ON id = ruling_id
    WHERE g.game_id = ? AND undone IS NULL)sql");
  for (const std::int64_t game : games) {
    if (!ruling_of.with(game).next())
      throw InputError(fmt::format("game {} is not void, so there is nothing to undo", game));
    rulings.insert(ruling_of.integer("id"));
    ruling_of.reset();
  }

  Unvoided all;
  // Newest first: where a game and its replay are both void, the older one ends up counting.
  for (auto ruling = rulings.rbegin(); ruling != rulings.rend(); ++ruling) {
    Unvoided own;
    Query row(database, R"sql(
      SELECT void.id AS game, replay.id AS replay
      FROM ruling_game CROSS JOIN game void ON void.id = game_id
        LEFT JOIN game replay
          ON (replay.tournament_id, replay.first, replay.second, replay.round, replay.number)
             = (void.tournament_id, void.first, void.second, void.round, void.number)
          AND replay.voided <= 0
      WHERE ruling_id = ?)sql");
    for (row.with(*ruling); row.next();) {
      own.games.push_back(row.integer("game"));
      if (!row.is_null("replay")) own.replays.push_back(row.integer("replay"));
    }
    if (!own.replays.empty()) {
      void_games(database, own.replays,
                 own.games.size() == 1
                     ? fmt::format("game {} counts again in its place", own.games.front())
                     : fmt::format("the games of ruling {} count again in their place", *ruling));
    }
    Query restore(database, R"sql(
      UPDATE game SET voided = 0
      WHERE id IN (SELECT game_id FROM ruling_game WHERE ruling_id = ?))sql");
    restore.with(*ruling).run();
    mark_undone(database, *ruling, note);
    all.games.insert(all.games.end(), own.games.begin(), own.games.end());
    all.replays.insert(all.replays.end(), own.replays.begin(), own.replays.end());
  }
  return all;
}

}  // namespace congkak::arena
