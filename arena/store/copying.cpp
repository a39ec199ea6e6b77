#include "arena/store/copying.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <sqlite3.h>

#include "arena/store/contests.hpp"

namespace congkak::arena {

Copier::Copier(const Database& source, const Database& target) : source_(source), target_(target) {
  target.attach(source, "source");
  // These give each version and game of the source its id in the target.
  target.execute(R"sql(
    CREATE TEMP TABLE IF NOT EXISTS version_map (old INTEGER PRIMARY KEY, new);
    CREATE TEMP TABLE IF NOT EXISTS game_map (place INTEGER PRIMARY KEY, old, first, second))sql");
}

Copier::~Copier() { sqlite3_exec(target_.handle(), "DETACH source", nullptr, nullptr, nullptr); }

Copier::Copied Copier::copy_tournament(const StoredTournament& tournament) {
  const bool is_new =
      !target_.number("SELECT id FROM main.tournament WHERE name = ?", tournament.name);
  const std::int64_t id = copy_settings(tournament);
  target_.execute(R"sql(
      INSERT INTO main.bot (name, sort_key, sorts_after)
        SELECT name, sort_key, sorts_after FROM source.bot
        WHERE coalesce(sort_key, sorts_after) NOT NULL
      ON CONFLICT DO NOTHING)sql");
  copy_entries(tournament, id);
  const std::int64_t last_game = target_.number("SELECT max(id) FROM main.game").value_or(0);
  const std::int64_t games = copy_games(tournament.id, id, is_new);
  if (is_new) copy_rulings(tournament.id, id, last_game);
  return {id, games};
}

void Copier::copy_rulings(std::int64_t from, std::int64_t to, std::int64_t last_game) {
  const std::int64_t last = target_.number("SELECT max(id) FROM main.ruling").value_or(0);
  Query rulings(target_, R"sql(
    INSERT INTO main.ruling (id, tournament_id, kind, version_id, new_version_id, game_id, note,
                             made, undone, undo_note)
    SELECT ?4 + r.id, ?1, kind, (SELECT new FROM version_map WHERE old = version_id),
           (SELECT new FROM version_map WHERE old = new_version_id), ?2 + m.place, note,
           made, undone, undo_note
    FROM source.ruling r LEFT JOIN game_map m ON m.old = r.game_id
    WHERE tournament_id = ?3 AND (game_id IS NULL OR m.place NOT NULL))sql");
  rulings.with(to, last_game, from, last).run();
  Query their_games(target_, R"sql(
    INSERT INTO main.ruling_game (ruling_id, game_id)
    SELECT ?1 + ruling_id, ?2 + place FROM game_map CROSS JOIN source.ruling_game ON game_id = old
    WHERE ?1 + ruling_id IN (SELECT id FROM main.ruling))sql");
  their_games.with(last, last_game).run();
}

std::int64_t Copier::copy_settings(const StoredTournament& tournament) {
  constexpr const char* kSettings = R"sql(
    name, format, rules, time, scoring, openings, adjudicate, seed, games, format_settings,
    sprt_elo0, sprt_elo1, sprt_alpha, sprt_beta, sprt_normalized, anchor_bot, anchor_elo,
    scale_bots, last_sharing_version, reference_bots, role, published, config, build, protections,
    created)sql";
  constexpr std::string_view kCopy = R"sql(
    INSERT OR IGNORE INTO main.tournament ({0}) SELECT {0} FROM source.tournament WHERE id = ?)sql";
  target_.query(fmt::format(kCopy, kSettings), tournament.id).run();
  const std::int64_t id =
      target_.number("SELECT id FROM main.tournament WHERE name = ?", tournament.name).value();
  if (tournament.purpose.is_in_contest()) copy_contest(tournament.purpose.contest, id);
  Query update(target_, R"sql(
    UPDATE main.tournament
    SET shard = NULL, protections = ?1,
        games = iif(coalesce(?2, ?3) > coalesce(games, ?3), coalesce(?2, ?3), games),
        last_run = (SELECT coalesce(max(last_run), 0) + 1 FROM main.tournament)
    WHERE id = ?4)sql");
  update
      .with(joined_protections(load_tournament(target_, id).protections, tournament.protections),
            tournament.format.games, kDefaultGames, id)
      .run();
  return id;
}

/// Without its teams, but with all that keeps its results and its people's names from the public.
void Copier::copy_contest(const std::string& contest, std::int64_t tournament) {
  target_
      .query(R"sql(
      INSERT INTO main.contest (name, hosted) SELECT name, hosted FROM source.contest WHERE name = ?
      ON CONFLICT DO UPDATE SET hosted = hosted OR excluded.hosted)sql",
             contest)
      .run();
  target_
      .query("UPDATE main.tournament SET contest_id = ? WHERE id = ?",
             find_contest(target_, contest), tournament)
      .run();
  target_.execute(R"sql(
      INSERT INTO main.bot (name, alias) SELECT name, alias FROM source.bot WHERE alias NOT NULL
      ON CONFLICT DO UPDATE SET alias = coalesce(alias, excluded.alias))sql");
}

void Copier::copy_entries(const StoredTournament& tournament, std::int64_t id) {
  const std::vector<Entry> known = load_tournament(target_, id).entries;
  const int first_free = known.empty() ? 0 : known.back().position + 1;
  target_.execute("DELETE FROM version_map");
  for (Entry entry : tournament.entries) {
    const std::int64_t old_id = entry.version.id;
    entry.version.folder.clear();  // a submission's files stay with its own database
    entry.version = store_version(target_, entry.version);
    target_.query("INSERT INTO version_map (old, new) VALUES (?, ?)", old_id, entry.version.id)
        .run();
    if (std::ranges::any_of(known,
                            [&](const Entry& one) { return one.version.id == entry.version.id; }))
      continue;
    entry.position += first_free;
    store_entry(target_, id, entry);
  }
}

std::int64_t Copier::copy_games(std::int64_t from, std::int64_t to, bool void_too) {
  const std::int64_t last = target_.number("SELECT max(id) FROM main.game").value_or(0);
  target_.execute("DELETE FROM game_map");
  // A game that was made void here must not come back with the shard that brought it.
  Query choose(target_, R"sql(
    INSERT INTO game_map (old, first, second)
    SELECT g.id, a.new, b.new
    FROM source.game g
      CROSS JOIN version_map a ON a.old = g.first
      CROSS JOIN version_map b ON b.old = g.second
    WHERE g.tournament_id = ?1 AND (?3 OR g.voided <= 0)
      AND NOT EXISTS (
        SELECT 1 FROM main.game h INDEXED BY game_key
        WHERE (h.tournament_id, h.first, h.second, h.round, h.number)
              = (?2, +a.new, +b.new, g.round, g.number)
          AND (h.voided <= 0 OR (h.fingerprint = g.fingerprint AND h.played = g.played)))
    ORDER BY g.id)sql");
  choose.with(from, to, void_too).run();
  Query copy(target_, R"sql(
    INSERT INTO main.game (id, tournament_id, first, second, round, number, voided, result, reason,
                           south_home, north_home, opening, fingerprint, played)
    SELECT ?1 + place, ?2, m.first, m.second, round, number, iif(voided > 0, ?1 + place, 0), result,
           reason, south_home, north_home, opening, fingerprint, played
    FROM game_map m CROSS JOIN source.game ON id = old)sql");
  copy.with(last, to).run();
  constexpr std::string_view kCopyDetails = R"sql(
    INSERT INTO main.{0} (game_id, {1})
    SELECT ? + place, {1} FROM game_map CROSS JOIN source.{0} ON game_id = old)sql";
  for (const auto& [table, columns] :
       {std::pair{"game_log", "moves, opening_steps, times, infos, position, machine"},
        {"fault", "seat, reason, detail, exit_code, signal, output, cpu_ms, wait_ms"},
        {"verdict", "answer, seat, best_value, value, better_hole, step, hole"},
        {"seed_verdict", "answer, seat, best_value, value, better_hole, step, hole"}}) {
    target_.query(fmt::format(kCopyDetails, table, columns), last).run();
  }
  return target_.number("SELECT count(*) FROM game_map").value();
}

bool has_other_rulings(const Database& source, const Database& target,
                       const std::string& tournament) {
  Query theirs =
      source.query("SELECT kind, made, note, undone FROM rulings WHERE tournament = ?", tournament);
  Query ours(target, R"sql(
    SELECT id FROM rulings
    WHERE (tournament, kind, made, note) = (?, ?, ?, ?) AND (? OR undone NOT NULL))sql");
  while (theirs.next()) {
    ours.with(tournament, theirs.text("kind"), theirs.text("made"), theirs.text("note"),
              theirs.is_null("undone"));
    if (!ours.next()) return true;
  }
  return false;
}

}  // namespace congkak::arena
