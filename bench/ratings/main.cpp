// How long `congkak standings` takes over a million games, against one GROUP BY in `sqlite3`.
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/words.hpp"
#include "arena/formats/format.hpp"
#include "arena/store/games.hpp"
#include "arena/store/tournaments.hpp"
#include "tests/stats/simulation.hpp"

namespace congkak::arena {
namespace {

constexpr int kBots = 100;
constexpr int kGamesPerPairing = 204;
constexpr int kRepeats = 3;
constexpr double kMostRatio = 2;

/// The least that any rating needs to know, from the bare table, without the views' joins.
constexpr const char* kGroupBy =
    "SELECT first, second, result, count(*) FROM game GROUP BY first, second, result";

/// A round robin with an opening for each pair. Returns the number of games.
std::size_t store_round_robin(const std::string& path, bool scattered) {
  const auto world = simulation::random_world(kBots, 300, {.draws = 0.1, .seat_bias = 0.5}, 1);
  const TournamentSpec spec{
      {.name = "million", .format = {.games = kGamesPerPairing}, .conditions = {.seed = "bench"}}};
  const auto database = Database::open_to_write(path);
  database->execute("PRAGMA cache_size = -200000");
  Transaction transaction(*database);
  const std::int64_t tournament = store_tournament(*database, spec, {});
  std::vector<std::int64_t> version_ids;
  for (const std::string& name : world.names()) {
    const BotVersion version =
        store_version(*database, {.name = name, .hash = name, .command = {name}});
    store_entry(*database, tournament,
                {version, to_string(spec.conditions.time), static_cast<int>(version_ids.size())});
    version_ids.push_back(version.id);
  }

  std::vector<GameKey> keys;
  const auto schedule = make_schedule({spec.format, world.names()});
  while (const auto key = schedule->next()) keys.push_back(*key);
  if (scattered)
    std::ranges::stable_sort(keys, {}, [](const GameKey& key) { return key.number / 8; });
  std::vector<GameRecord> batch;
  for (const GameKey& key : keys) {
    batch.push_back({.outcome = world.play(key)});
    if (batch.size() < 10'000 && key != keys.back()) continue;
    store_games(*database, tournament, version_ids, batch);
    batch.clear();
  }
  transaction.commit();
  return keys.size();
}

double cpu_seconds_of_children() {
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

/// CPU time, since other work on the machine disturbs it least.
double cpu_seconds(const std::vector<std::string>& command) {
  const double before = cpu_seconds_of_children();
  const std::string line = join_command(command) + " >/dev/null";
  if (std::system(line.c_str()) != 0) throw Failure("this failed: " + line);
  return cpu_seconds_of_children() - before;
}

bool compare_with_group_by(const fs::path& folder, bool scattered) {
  const std::string path = folder / (scattered ? "scattered.db" : "together.db");
  const std::size_t games = store_round_robin(path, scattered);
  double baseline = 1e9;
  double rating = 1e9;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    baseline = std::min(baseline, cpu_seconds({"sqlite3", path, kGroupBy}));
    rating = std::min(
        rating, cpu_seconds({CONGKAK_PROGRAM, "standings", "--db", path, "--format", "json"}));
  }
  const bool met = rating <= kMostRatio * baseline;
  fmt::print("{:<26}{:>10}{:>9.2f} s{:>9.2f} s{:>8.2f}  {}\n",
             scattered ? "scattered, as in a league" : "pairing by pairing", games, baseline,
             rating, rating / baseline, met ? "ok" : "MISSED");
  return met;
}

}  // namespace
}  // namespace congkak::arena

int main() {
  using namespace congkak::arena;
  fs::path folder;
  bool met = false;
  try {
    folder = fs::temp_directory_path() / ("congkak-bench-" + random_seed());
    fmt::print("Rating {} bots, best CPU time of {} (target: a ratio of at most {})\n", kBots,
               kRepeats, kMostRatio);
    fmt::print("{:<26}{:>10}{:>11}{:>11}{:>8}\n", "stored", "games", "GROUP BY", "standings",
               "ratio");
    const bool together = compare_with_group_by(folder, false);
    met = compare_with_group_by(folder, true) && together;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  return met ? 0 : 1;
}
