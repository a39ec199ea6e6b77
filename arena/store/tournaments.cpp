#include "arena/store/tournaments.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/model/outcome.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/renaming.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

template <typename Enum>
Enum enum_named(const std::string& name, Enum last) {
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    if (to_string(static_cast<Enum>(i)) == name) return static_cast<Enum>(i);
  }
  throw Failure("the database holds the unknown setting " + in_quotes(name));
}

template <typename... Values>
std::vector<Entry> entries_where(const Database& database, const std::string& condition,
                                 const Values&... values) {
  std::vector<Entry> entries;
  Query row = database.query(R"sql(
      SELECT e.*, b.name AS bot, coalesce(b.sort_key, b.name) AS sort_key, b.sorts_after
      FROM entry e CROSS JOIN main.version v ON v.id = version_id JOIN main.bot b ON b.id = v.bot_id
      WHERE )sql" + condition,
                             values...);
  while (row.next()) {
    entries.push_back({load_version(database, row.integer("version_id")), row.text("time"),
                       row.small("position"), row.flag("removed"), row.flag("replaced"),
                       row.flag("disqualified"),
                       row.is_null("sorts_after") ? row.text("sort_key")
                                                  : sort_key_of(database, row.text("bot"))});
  }
  return entries;
}

FormatSpec format_in(const Database& database, const Query& row) {
  FormatSpec format{.name = row.text("format"),
                    .games = row.maybe<std::int64_t>("games"),
                    .references = split_command(row.text("reference_bots"))};
  Query setting =
      database.query("SELECT key, value FROM json_each(?)", row.text("format_settings"));
  while (setting.next()) format.settings[setting.text("key")] = setting.real("value");
  if (!row.is_null("sprt_elo0")) {
    format.sprt = {row.real("sprt_elo0"), row.real("sprt_elo1"), row.real("sprt_alpha"),
                   row.real("sprt_beta"), row.flag("sprt_normalized")};
  }
  return format;
}

std::string settings_json(const FormatSpec& format) {
  std::string members;
  for (const auto& [key, value] : format.settings)
    members += fmt::format(R"({}"{}":{})", members.empty() ? "" : ",", key, value);
  return "{" + members + "}";
}

void store_purpose(const Database& database, std::int64_t tournament, const Purpose& purpose) {
  const auto contest = purpose.is_in_contest()
                           ? std::optional(store_contest(database, purpose.contest))
                           : std::nullopt;
  database
      .query(
          "UPDATE tournament SET role = ?, contest_id = ?, team_id = ?, tune_id = ? WHERE id = ?",
          to_string(purpose.role), contest, purpose.team, purpose.tune, tournament)
      .run();
}

Query tournament_row(const Database& database, std::int64_t id) {
  Query row = database.query(R"sql(
      SELECT t.*, c.name AS contest FROM tournament t LEFT JOIN contest c ON c.id = contest_id
      WHERE t.id = ?)sql",
                             id);
  if (!row.next()) throw Failure(fmt::format("{} lacks tournament {}", database.path(), id));
  return row;
}

}  // namespace

StoredConditions to_stored(const Conditions& conditions) {
  return {conditions.rules,           conditions.scoring,
          to_string(conditions.time), to_string(conditions.openings),
          conditions.adjudicate,      conditions.seed.value()};
}

std::vector<Entry> StoredTournament::rated_entries() const {
  std::vector<Entry> rated = entries;
  std::erase_if(rated, [](const Entry& entry) { return !entry.rated(); });
  return rated;
}

const Entry* StoredTournament::current_entry(const std::string& bot) const {
  for (const Entry& entry : entries) {
    if (entry.version.name == bot && !entry.replaced) return &entry;
  }
  return nullptr;
}

CurrentEntries::CurrentEntries(const StoredTournament* tournament) {
  if (tournament == nullptr) return;
  for (const Entry& entry : tournament->entries) {
    if (!entry.replaced) entries_.try_emplace(entry.version.name, &entry);
  }
}

const Entry* CurrentEntries::find(const std::string& bot) const {
  const auto found = entries_.find(bot);
  return found == entries_.end() ? nullptr : found->second;
}

std::vector<std::int64_t> tournament_ids(const Database& database) {
  return database.list<std::int64_t>("SELECT id FROM tournament ORDER BY id");
}

StoredTournament load_tournament(const Database& database, std::int64_t id) {
  StoredTournament tournament = load_settings(database, id);
  tournament.entries =
      entries_where(database, "tournament_id = ? ORDER BY position, version_id", id);
  return tournament;
}

Entry load_entry(const Database& database, std::int64_t tournament, std::int64_t version) {
  return entries_where(database, "tournament_id = ? AND version_id = ?", tournament, version).at(0);
}

std::vector<Entry> entries_of_bot(const Database& database, std::int64_t tournament,
                                  const std::string& bot) {
  return entries_where(
      database, "tournament_id = ? AND version_id IN (SELECT version_id FROM bots WHERE bot = ?)",
      tournament, bot);
}

std::vector<Entry> entries_left_out(const Database& database, std::int64_t tournament,
                                    std::int64_t most) {
  return entries_where(database, R"sql(
      tournament_id = ?1 AND version_id IN (
        SELECT version_id FROM entry INDEXED BY entry_not_replaced
        WHERE tournament_id = ?1 AND NOT replaced AND removed = 1
        UNION ALL SELECT version_id FROM entry INDEXED BY entry_not_replaced
        WHERE tournament_id = ?1 AND NOT replaced AND removed = 0 AND disqualified = 1
        LIMIT ?2))sql",
                       tournament, most);
}

StoredTournament load_settings(const Database& database, std::int64_t id) {
  const std::int64_t rulings = rulings_stamp(database, id);
  const Query row = tournament_row(database, id);
  std::optional<Anchor> anchor;
  if (!row.is_null("anchor_bot")) anchor = {row.text("anchor_bot"), row.real("anchor_elo")};
  std::optional<std::vector<std::string>> scale_bots;
  if (!row.is_null("scale_bots")) scale_bots = split_command(row.text("scale_bots"));
  return {.id = id,
          .name = row.text("name"),
          .format = format_in(database, row),
          .conditions = {.rules = parse_rules(row.text("rules")),
                         .scoring = enum_named(row.text("scoring"), Scoring::seeds),
                         .time = row.text("time"),
                         .openings = row.text("openings"),
                         .adjudicate = enum_named(row.text("adjudicate"), Adjudication::majority),
                         .seed = row.text("seed")},
          .anchor = anchor,
          .scale_bots = scale_bots,
          .last_sharing_version = row.integer("last_sharing_version"),
          .shard = parse_shard(row.text("shard")),
          .purpose = {enum_named(row.text("role"), Role::test), row.text("contest"),
                      row.maybe<std::int64_t>("team_id"), row.maybe<std::int64_t>("tune_id")},
          .protections = row.text("protections"),
          .planned = row.maybe<std::int64_t>("planned"),
          .conclusion = row.text("conclusion"),
          .created = row.text("created"),
          .finished = row.text("finished"),

          .last_run = row.integer("last_run"),
          .rulings = rulings};
}

Scoring scoring_of(const Database& database, std::int64_t tournament) {
  return enum_named(tournament_row(database, tournament).text("scoring"), Scoring::seeds);
}

std::int64_t rulings_stamp(const Database& database, std::int64_t tournament) {
  constexpr const char* kSql = R"sql(
    SELECT (role = 'set aside') + (SELECT count(*) + count(undone) FROM ruling r
                                   WHERE r.tournament_id = t.id OR r.contest_id = t.contest_id)
    FROM tournament t WHERE id = ?)sql";
  return database.number(kSql, tournament).value_or(0);
}

std::optional<StoredTournament> find_tournament(const Database& database, const std::string& name) {
  const auto id = database.number("SELECT id FROM tournament WHERE name = ?", name);
  if (!id) return std::nullopt;
  return load_tournament(database, *id);
}

std::optional<StoredTournament> find_test(const Database& database, std::int64_t tune) {
  const auto id = database.number("SELECT id FROM tournament WHERE tune_id = ?", tune);
  if (!id) return std::nullopt;
  return load_tournament(database, *id);
}

StoredTournament require_tournament(const Database& database,
                                    const std::optional<std::string>& name) {
  const auto latest = database.number("SELECT id FROM tournament ORDER BY last_run DESC, id");
  if (!latest) throw InputError(database.path() + " holds no tournament yet");
  if (!name) return load_tournament(database, *latest);
  if (auto tournament = find_tournament(database, *name)) return *tournament;
  const auto names = database.list<std::string>("SELECT name FROM tournament ORDER BY id DESC");
  const std::string guess = did_you_mean(*name, names);
  throw InputError(fmt::format("{} has no tournament {}{}", database.path(), in_quotes(*name),
                               guess.empty() ? "; it has " + listed(names) : guess));
}

std::optional<std::string> latest_tournament_of(const Database& database, const std::string& bot) {
  Query row = database.query(R"sql(
    SELECT name FROM tournament WHERE id IN (SELECT tournament_id FROM entries WHERE bot = ?)
    ORDER BY last_run DESC)sql",
                             bot);
  return row.next() ? std::optional(row.text("name")) : std::nullopt;
}

std::string joined_protections(std::string earlier, const std::string& more) {
  for (const auto set : split(more, ";")) {
    if (std::ranges::count(split(earlier, ";"), set) == 0) earlier.append("; ").append(set);
  }
  return earlier;
}

std::int64_t store_tournament(const Database& database, const TournamentSpec& spec,
                              const RunFacts& facts) {
  auto id = database.number("SELECT id FROM tournament WHERE name = ?", spec.name);
  if (!id) {
    Query add(database, R"sql(
      INSERT INTO tournament (name, format, rules, time, scoring, openings, adjudicate, seed)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?))sql");
    add.with(spec.name, spec.format.name, to_string(spec.conditions.rules),
             to_string(spec.conditions.time), to_string(spec.conditions.scoring),
             to_string(spec.conditions.openings), to_string(spec.conditions.adjudicate),
             spec.conditions.seed)
        .run();
    id = database.last_insert_id();
  }
  if (const auto& sprt = spec.format.sprt) {
    Query update(database, R"sql(
      UPDATE tournament
      SET sprt_elo0 = ?, sprt_elo1 = ?, sprt_alpha = ?, sprt_beta = ?, sprt_normalized = ?
      WHERE id = ?)sql");
    update.with(sprt->elo0, sprt->elo1, sprt->alpha, sprt->beta, sprt->normalized, id).run();
  }
  const auto& anchor = spec.anchor;
  Query update(database, R"sql(
    UPDATE tournament
    SET games = ?1, format_settings = ?2, anchor_bot = ?3, anchor_elo = ?4, shard = ?5, config = ?6,
        build = ?7, protections = ?8, reference_bots = nullif(?9, ''),
        scale_bots = iif(format = 'ladder', coalesce(nullif(scale_bots, ''), ?9), NULL),
        last_run = iif(?10, (SELECT coalesce(max(last_run), 0) + 1 FROM tournament), 0)
    WHERE id = ?11)sql");
  update
      .with(spec.format.games, settings_json(spec.format),
            anchor ? std::optional(anchor->bot) : std::nullopt,
            anchor ? std::optional(anchor->elo) : std::nullopt,
            spec.run.shard ? std::optional(to_string(*spec.run.shard)) : std::nullopt,
            to_utf8(spec.config.text), facts.build, facts.protections,
            join_command(spec.format.references), spec.purpose.is_rated(), id)
      .run();
  store_purpose(database, *id, spec.purpose);
  return *id;
}

void store_entry(const Database& database, std::int64_t tournament, const Entry& entry) {
  Query add(database, R"sql(
    INSERT OR REPLACE INTO entry (tournament_id, version_id, position, time, removed, replaced,
                                  disqualified)
    VALUES (?, ?, ?, ?, ?, ?, ?))sql");
  add.with(tournament, entry.version.id, entry.position, entry.time, entry.removed, entry.replaced,
           entry.disqualified)
      .run();
}

void delete_tournament(const Database& database, std::int64_t id) {
  Transaction transaction(database);
  // A contest's rulings on its teams also hold when the stage is played again.
  database
      .query(R"sql(
        UPDATE ruling SET tournament_id = NULL, contest_id = t.contest_id,
                          stage = coalesce(stage, t.name)
        FROM tournament t
        WHERE t.id = ?1 AND tournament_id = ?1 AND kind != 'void'
          AND t.contest_id NOT NULL AND role != 'challenge')sql",
             id)
      .run();
  for (const char* table : {"verdict", "seed_verdict", "fault", "game_log", "ruling_game"}) {
    const std::string sql = fmt::format(
        "DELETE FROM {} WHERE game_id IN (SELECT id FROM game WHERE tournament_id = ?)", table);
    database.query(sql, id).run();
  }
  for (const char* table :
       {"ruling", "game_count", "game", "game_total", "series", "opening_summary", "fault_count",
        "rating", "version_rating", "entry"}) {
    database.query(fmt::format("DELETE FROM {} WHERE tournament_id = ?", table), id).run();
  }
  database.query("DELETE FROM tournament WHERE id = ?", id).run();
  transaction.commit();
}

void store_progress(const Database& database, std::int64_t tournament,
                    const TournamentProgress& progress) {
  Query update(database, R"sql(
    UPDATE tournament
    SET planned = ?1, conclusion = iif(?2, nullif(?3, ''), NULL),
        finished = iif(?2, coalesce(finished, CURRENT_TIMESTAMP), NULL)
    WHERE id = ?4)sql");
  update.with(progress.planned, progress.finished, progress.conclusion, tournament).run();
}

}  // namespace congkak::arena
