#include "arena/store/views.hpp"

#include <array>

#include <fmt/format.h>

namespace congkak::arena {
namespace {

struct View {
  const char* name;
  const char* select;
};

constexpr std::array kViews{
    View{"tournaments", R"sql(
SELECT t.id, t.name, t.format, t.rules, t.time, t.scoring, t.openings,
  (SELECT count(*) FROM entry e WHERE e.tournament_id = t.id
     AND NOT (e.removed OR e.replaced OR e.disqualified)) AS bots,
  (SELECT coalesce(sum(games), 0) FROM game_count WHERE tournament_id = t.id) AS games,
  t.planned, t.created, t.finished, t.conclusion, t.protections, t.build,
  t.role, (SELECT name FROM contest WHERE id = t.contest_id) AS contest,
  coalesce((SELECT name FROM team WHERE id = t.team_id),
           (SELECT name FROM tune WHERE id = t.tune_id)) AS owner
FROM tournament t)sql"},

    View{"teams", R"sql(
SELECT c.name AS contest, t.name AS team, b.name AS bot, b.alias,
  datetime(t.deadline, 'unixepoch') AS extension, v.number AS chosen_version
FROM team t JOIN contest c ON c.id = t.contest_id JOIN bot b ON b.id = t.bot_id
  LEFT JOIN version v ON v.id = t.final_version)sql"},

    View{"people", R"sql(
SELECT c.name AS contest, t.name AS team, p.name, p.ids
FROM person p JOIN team t ON t.id = p.team_id JOIN contest c ON c.id = t.contest_id)sql"},

    View{"actions", R"sql(
SELECT a.id, c.name AS contest, datetime(a.time, 'unixepoch') AS time, a.author,
  a.kind AS "action", a.details
FROM staff_action a JOIN contest c ON c.id = a.contest_id)sql"},

    View{"bots", R"sql(
SELECT b.name AS bot, v.number AS version, v.hash, v.command, v.folder IS NOT NULL AS submitted,
  v.created, b.retired, v.id AS version_id, v.options
FROM version v JOIN bot b ON b.id = v.bot_id)sql"},

    View{"entries", R"sql(
SELECT t.name AS tournament, b.bot, b.version, e.time,
  CASE WHEN e.disqualified THEN 'disqualified' WHEN e.replaced THEN 'replaced'
       WHEN e.removed THEN 'removed' ELSE 'rated' END AS status,
  e.tournament_id, e.version_id
FROM entry e JOIN tournament t ON t.id = e.tournament_id JOIN bots b USING (version_id))sql"},

    // CROSS JOIN keeps SQLite from starting with every two entries.
    View{"games", R"sql(
SELECT g.id, t.name AS tournament, t.rules, s.bot AS south, n.bot AS north,
  CASE g.result WHEN 0 THEN 'south' WHEN 1 THEN 'north' WHEN 2 THEN 'draw' ELSE 'none' END AS result,
  CASE g.result WHEN 0 THEN s.bot WHEN 1 THEN n.bot END AS winner,
  r.name AS reason, g.south_home, g.north_home,
  CASE WHEN g.voided > 0 THEN 'void' WHEN g.voided < 0 THEN 'set aside'
       WHEN t.role IN ('challenge', 'set aside') THEN 'unrated'
       WHEN s.status != 'rated' THEN s.status ELSE n.status END AS status,
  s.version AS south_version, n.version AS north_version, g.round, g.number,
  datetime(g.played, 'unixepoch') AS played, l.opening_steps, l.moves, l.position, l.machine
FROM game g
  JOIN tournament t ON t.id = g.tournament_id
  CROSS JOIN reason r ON r.id = g.reason
  CROSS JOIN game_log l ON l.game_id = g.id
  CROSS JOIN entries s ON s.tournament_id = t.id AND s.version_id = iif(g.number % 2, g.second, g.first)
  CROSS JOIN entries n ON n.tournament_id = t.id AND n.version_id = iif(g.number % 2, g.first, g.second))sql"},

    // A log's holes, times and infos are each split into rows, which are then put together by their
    // number: looking up one item at a time would read the whole log again for each.
    // - A step becomes a JSON list of its holes: two if blind, none for a pass.
    // - SQL can split a text only at separators, so times are cut out of pieces of 64, counted off
    //   by lists of zeros. answer_times.hpp explains `code`.
    View{"answers", R"sql(
SELECT a.game_id AS game, a.answer, a.step, a.seat, iif(a.seat = 'south', g.south, g.north) AS bot,
  a.hole, round((a.code % 900 + 100) * CAST('1e' || (a.code / 900) AS REAL) / 1e5, 3) AS ms,
  nullif(a.info, '') AS info
FROM (
  SELECT game_id, answer, max(step) AS step, max(seat) AS seat, max(hole) AS hole,
    max(code) AS code, max(info) AS info
  FROM (
    SELECT *, NULL AS code, NULL AS info FROM (
      SELECT l.game_id,
        row_number() OVER (PARTITION BY l.game_id ORDER BY step.key, part.key) AS answer,
        step.key + 1 AS step, iif(part.key = 1 OR step.value LIKE 'n%', 'north', 'south') AS seat,
        part.value AS hole
      FROM game_log l,
        json_each('["' || replace(l.moves, ' ', '","') || '"]') step,
        json_each('[' || replace(trim(step.value, 'sn-'), '+', ',') || ']') part
      WHERE step.key >= l.opening_steps)
    UNION ALL
    SELECT l.game_id, 64 * pieces.key + times.key + 1, NULL, NULL, NULL,
      (unicode(substr(piece.value, 2 * times.key + 1)) - 33) * 94
        + unicode(substr(piece.value, 2 * times.key + 2)) - 33, NULL
    FROM game_log l,
      json_each('[0' || replace(hex(zeroblob(length(l.times) / 128)), '00', ',0') || ']') pieces,
      json_each(json_array(substr(l.times, 128 * pieces.key + 1, 128))) piece,
      json_each('[' || substr(replace(hex(zeroblob(length(piece.value) / 2)), '00', ',0'), 2) || ']') times
    UNION ALL
    SELECT l.game_id, info.key + 1, NULL, NULL, NULL, NULL, info.value
    FROM game_log l, json_each(l.infos) info)
  GROUP BY game_id, answer) a
  JOIN games g ON g.id = a.game_id)sql"},

    View{"faults", R"sql(
SELECT f.game_id AS game, g.tournament, iif(f.seat, g.north, g.south) AS bot,
  iif(f.seat, 'north', 'south') AS seat, r.name AS reason, f.detail, f.exit_code, f.signal, f.output,
  f.cpu_ms, f.wait_ms
FROM fault f JOIN games g ON g.id = f.game_id JOIN reason r ON r.id = f.reason)sql"},

    View{"standings", R"sql(
SELECT t.name AS tournament,
  rank() OVER (PARTITION BY t.id ORDER BY round(r.elo, 3) DESC) AS rank, b.bot, b.version, round(r.elo, 1) AS elo,
  round(r.error, 1) AS error, round(r.score, 4) AS score, r.games, r.wins, r.draws, r.losses,
  round(r.margin, 2) AS margin, r.faults
FROM rating r JOIN tournament t ON t.id = r.tournament_id JOIN bots b USING (version_id)
ORDER BY t.id, r.rank)sql"},
    View{"verdicts", R"sql(
SELECT v.game_id AS game, v.answer, v.step, g.tournament, iif(v.seat, g.north, g.south) AS bot,
  iif(v.seat, 'north', 'south') AS seat, v.hole,
  CASE WHEN v.value < v.best_value THEN 'mistake' WHEN v.value >= v.best_value THEN 'kept'
       ELSE 'unknown' END AS verdict,
  v.best_value, v.value, v.better_hole
FROM verdict v CROSS JOIN games g ON g.id = v.game_id)sql"},
    View{"seed_verdicts", R"sql(
SELECT v.game_id AS game, v.answer, v.step, g.tournament, iif(v.seat, g.north, g.south) AS bot,
  iif(v.seat, 'north', 'south') AS seat, v.hole, v.best_value, v.value, v.better_hole,
  (v.best_value - v.value) / 2 AS seeds_lost
FROM seed_verdict v CROSS JOIN games g ON g.id = v.game_id)sql"},

    View{"submissions", R"sql(
SELECT s.id, s.name AS bot, v.number AS version, s.submitted, s.source, s.refusal,
  datetime(s.sent, 'unixepoch') AS sent, s.late AS marked_late, s.log
FROM submission s LEFT JOIN version v ON v.id = s.version_id)sql"},

    View{"rulings", R"sql(
SELECT r.id, t.name AS tournament, r.kind,
  (SELECT name FROM bot WHERE id = coalesce(old.bot_id, r.bot_id)) AS bot,
          old.number AS version, new.number AS new_version, r.game_id AS game, r.note, r.made, r.undone, r.undo_note,
  nullif((SELECT count(*) FROM ruling_game WHERE ruling_id = r.id), 0) AS games,
  c.name AS contest, iif(c.id IS NULL, NULL, coalesce(r.stage, t.name)) AS stage
FROM ruling r LEFT JOIN tournament t ON t.id = r.tournament_id
  LEFT JOIN contest c ON c.id = coalesce(r.contest_id, iif(t.role = 'challenge', NULL, t.contest_id))
  LEFT JOIN version old ON old.id = r.version_id
          LEFT JOIN version new ON new.id = r.new_version_id
WHERE t.id IS r.tournament_id)sql"},

    View{"tunes", R"sql(
SELECT t.name, t.bot, t.hash, nullif(t.options, '') AS options, t.rules, t.time, t.scoring,
  t.openings, (SELECT max(pairs) FROM tune_point WHERE tune_id = t.id) AS pairs, t.planned,
  t.faults, t.created, t.finished
FROM tune t)sql"},

    View{"tune_values", R"sql(
SELECT t.name AS tune, v.pairs, p.name AS parameter, v.value, v.noise
FROM tune t JOIN tune_point v ON v.tune_id = t.id JOIN tune_parameter p USING (tune_id, position))sql"},
};

}  // namespace

void create_views(const Database& database) {
  for (const View& view : kViews) {
    database.execute(fmt::format("CREATE VIEW {} AS {}", view.name, view.select));
  }
}

void drop_views(const Database& database) {
  for (const View& view : kViews) {
    database.execute(fmt::format("DROP VIEW IF EXISTS {}", view.name));
  }
}

void create_temporary_views(const Database& database) {
  for (const View& view : kViews) {
    database.execute(fmt::format("CREATE TEMP VIEW {} AS {}", view.name, view.select));
  }
}

}  // namespace congkak::arena
