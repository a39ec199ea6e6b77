#include "arena/store/tunes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::vector<TuneParameter> parameters_of_tune(const Database& database, std::int64_t id) {
  std::vector<TuneParameter> parameters;
  Query row =
      database.query("SELECT * FROM tune_parameter WHERE tune_id = ? ORDER BY position", id);
  while (row.next()) {
    parameters.push_back({.name = row.text("name"),
                          .start = row.real("start"),
                          .min = row.real("min"),
                          .max = row.real("max"),
                          .integer = row.flag("is_integer"),
                          .c_end = row.real("c_end"),
                          .r_end = row.real("r_end")});
  }
  return parameters;
}

std::vector<TunePoint> points_of_tune(const Database& database, const StoredTune& tune,
                                      bool only_latest) {
  std::vector<TunePoint> points;
  constexpr const char* kSql = R"sql(
    SELECT pairs, value, noise FROM tune_point
    WHERE tune_id = ?1
      AND pairs >= iif(?2, (SELECT max(pairs) FROM tune_point WHERE tune_id = ?1), 0)
    ORDER BY pairs, position)sql";
  for (Query row = database.query(kSql, tune.id, only_latest); row.next();) {
    if (points.empty() || points.back().pairs != row.integer("pairs"))
      points.push_back({.pairs = row.integer("pairs")});
    points.back().values.push_back(row.real("value"));
    points.back().noise.push_back(row.real("noise"));
  }
  const auto is_whole = [&](const TunePoint& point) {
    return point.values.size() == tune.parameters.size();
  };
  if (points.empty() || !std::ranges::all_of(points, is_whole)) {
    throw Failure(
        fmt::format("{} lacks values of the tune {}", database.path(), in_quotes(tune.name)));
  }
  return points;
}

void store_tune_points(const Database& database, std::int64_t id,
                       std::span<const TunePoint> points) {
  Query insert(database, R"sql(
    INSERT OR REPLACE INTO tune_point (tune_id, pairs, position, value, noise)
    VALUES (?, ?, ?, ?, ?))sql");
  for (const TunePoint& point : points) {
    for (std::size_t i = 0; i < point.values.size(); ++i)
      insert.with(id, point.pairs, i, point.values[i], point.noise[i]).run();
  }
}

}  // namespace

std::vector<std::string> tune_names(const Database& database) {
  return database.list<std::string>("SELECT name FROM tune ORDER BY id");
}

std::optional<StoredTune> find_tune(const Database& database, const std::string& name) {
  Query row = database.query("SELECT * FROM tune WHERE name = ?", name);
  if (!row.next()) return std::nullopt;
  StoredTune tune{.id = row.integer("id"),
                  .name = name,
                  .bot = row.text("bot"),
                  .hash = row.text("hash"),
                  .options = row.text("options"),
                  .rules = row.text("rules"),
                  .time = row.text("time"),
                  .scoring = row.text("scoring"),
                  .openings = row.text("openings"),
                  .adjudicate = row.text("adjudicate"),
                  .seed = row.text("seed"),
                  .planned = row.integer("planned"),
                  .parameters = parameters_of_tune(database, row.integer("id")),
                  .faults = row.integer("faults"),
                  .first_fault = row.text("first_fault"),
                  .created = row.text("created"),
                  .finished = row.text("finished")};
  tune.now = points_of_tune(database, tune, true).back();
  return tune;
}

StoredTune require_tune(const Database& database, const std::string& name) {
  if (auto tune = find_tune(database, name)) return *tune;
  const std::vector<std::string> names = tune_names(database);
  const std::string guess = did_you_mean(name, names);
  throw InputError(
      fmt::format("{} has no tune {}{}", database.path(), in_quotes(name),
                  guess.empty() && !names.empty() ? "; it has " + listed(names) : guess));
}

std::vector<TunePair> load_tune_pairs(const Database& database, const StoredTune& tune) {
  std::vector<TunePair> pairs;
  Query row = database.query(
      "SELECT pair, lead, faults FROM tune_pair WHERE tune_id = ? ORDER BY place", tune.id);
  while (row.next()) pairs.push_back({row.integer("pair"), row.small("lead"), row.small("faults")});
  return pairs;
}

std::vector<TunePoint> load_tune_points(const Database& database, const StoredTune& tune) {
  return points_of_tune(database, tune, false);
}

std::int64_t store_tune(const Database& database, const StoredTune& tune) {
  Query add(database, R"sql(
    INSERT INTO tune (name, bot, hash, options, rules, time, scoring, openings, adjudicate, seed,
                      planned, created)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql");
  add.with(tune.name, tune.bot, tune.hash, tune.options, tune.rules, tune.time, tune.scoring,
           tune.openings, tune.adjudicate, tune.seed, tune.planned, tune.created)
      .run();
  const std::int64_t id = database.last_insert_id();
  TunePoint start{.noise = std::vector<double>(tune.parameters.size())};
  Query insert(database, R"sql(
    INSERT INTO tune_parameter (tune_id, position, name, start, min, max, is_integer, c_end, r_end)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?))sql");
  for (const TuneParameter& one : tune.parameters) {
    insert
        .with(id, start.values.size(), one.name, one.start, one.min, one.max, one.integer,
              one.c_end, one.r_end)
        .run();
    start.values.push_back(one.start);
  }
  store_tune_points(database, id, {&start, 1});
  return id;
}

void store_tune_progress(const Database& database, const StoredTune& tune,
                         std::span<const TunePair> pairs, std::span<const TunePoint> points) {
  std::int64_t place = points.back().pairs - std::ssize(pairs);
  if (place % tune.pairs_between_points() != 0)
    database.query("DELETE FROM tune_point WHERE (tune_id, pairs) = (?, ?)", tune.id, place).run();
  store_tune_points(database, tune.id, points);
  Query insert(database,
               "INSERT INTO tune_pair (tune_id, place, pair, lead, faults) VALUES (?, ?, ?, ?, ?)");
  for (const TunePair& pair : pairs)
    insert.with(tune.id, place++, pair.number, pair.lead, pair.faults).run();
  Query update(database, R"sql(
    UPDATE tune SET faults = ?, first_fault = nullif(?, ''), finished = nullif(?, '')
    WHERE id = ?)sql");
  update.with(tune.faults, tune.first_fault, tune.finished, tune.id).run();
}

void store_test(const Database& database, const std::string& tune, const std::string& tournament) {
  database
      .query(R"sql(
      UPDATE main.tournament SET tune_id = (SELECT id FROM main.tune WHERE name = ?)
      WHERE name = ?)sql",
             tune, tournament)
      .run();
}

void delete_tune(const Database& database, const std::string& name) {
  database
      .query(R"sql(
      UPDATE tournament SET tune_id = NULL
      WHERE tune_id = (SELECT id FROM tune WHERE name = ?))sql",
             name)
      .run();
  const auto id = database.number("SELECT id FROM tune WHERE name = ?", name);
  for (const char* table : {"tune_point", "tune_pair", "tune_parameter"})
    database.query(fmt::format("DELETE FROM {} WHERE tune_id = ?", table), id).run();
  database.query("DELETE FROM tune WHERE id = ?", id).run();
}

}  // namespace congkak::arena
