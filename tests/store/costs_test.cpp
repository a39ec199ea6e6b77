// What must not grow with the games, the bots or the readers.

#include <atomic>
#include <filesystem>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <sqlite3.h>

#include "arena/store/run_lock.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/standings/standings.hpp"
#include "arena/web/documents.hpp"
#include "arena/web/standings_document.hpp"
#include "arena/web/static_report.hpp"
#include "engine/rules/random.hpp"
#include "tests/store/filling.hpp"
#include "tests/support/places.hpp"

namespace congkak::arena {

namespace {

/// In tens of SQLite's own instructions, which no busy machine changes.
int work_of(const Database& database, const std::function<void()>& job) {
  int work = 0;
  const auto count = [](void* counter) {
    ++*static_cast<int*>(counter);
    return 0;
  };
  sqlite3_progress_handler(database.handle(), 10, count, &work);
  job();
  sqlite3_progress_handler(database.handle(), 0, nullptr, nullptr);
  return work;
}

/// Bot 0 against each of the others, in games that all differ.
std::unique_ptr<Database> gauntlet_of(int bots, int games) {
  auto database = Database::temporary();
  const MadeUp tournament(*database,
                          {{.name = "cup",
                            .format = {.name = "gauntlet", .games = games},
                            .conditions = {.seed = "s"}}},
                          bots);
  std::vector<Outcome> outcomes;
  for (int bot = 1; bot < bots; ++bot) {
    for (int number = 0; number < games; ++number) {
      outcomes.push_back({.key = {0, bot, 0, number},
                          .result = static_cast<Result>(number % 3),
                          .opening = 1U + number / 2,
                          .fingerprint = 1U + number});
    }
  }
  tournament.store(outcomes);
  return database;
}

TEST(Costs, OfStandingsPagesAndResumingDoNotGrowWithTheGames) {
  const auto work = [](int games) {
    const auto database = gauntlet_of(4, games);
    return work_of(*database, [&] {
      const StoredTournament tournament = require_tournament(*database, "cup");
      EXPECT_TRUE(settle(*database, tournament.id));
      const ActiveEntries active(tournament.format, tournament.entries);
      EXPECT_EQ(
          count_stored(*database, {tournament.id, active.index()}, active.lineup(tournament), {}),
          3 * games);
      Documents documents;
      documents.tournament(*database, "cup");
      documents.bot(*database, "bot1001");
    });
  };
  EXPECT_LT(work(4000), 1.1 * work(200));
}

TEST(Costs, OfAReportGrowWithTheBotsAndNotWithTheirSquare) {
  const auto work = [](int bots) {
    const auto database = gauntlet_of(bots, 2);
    const test::TempFolder folder;
    return work_of(*database, [&] { write_report(*database, folder / "site", 0); });
  };
  EXPECT_LT(work(160), 5 * work(40));
}

/// Each bot has played a pair against the first, and against the one before it.
std::unique_ptr<Database> ladder_of(int bots) {
  auto database = Database::temporary();
  const MadeUp ladder(*database,
                      {{.name = "cup", .format = {.name = "ladder"}, .conditions = {.seed = "s"}}},
                      bots);
  Random random(1);
  std::vector<Outcome> outcomes;
  for (int other = 1; other < bots; ++other) {
    for (const int bot : std::set{0, other - 1}) {
      for (int number = 0; number < 2; ++number)
        outcomes.push_back({.key = {bot, other, 0, number},
                            .result = static_cast<Result>(random.below(3)),
                            .opening = 1});
    }
  }
  ladder.store(outcomes);
  Transaction transaction(*database);
  refresh_ratings(*database, load_tournament(*database, ladder.id));
  transaction.commit();
  return database;
}

TEST(Costs, OfALargeLaddersPagesHardlyGrowWithItsBotsAndTheyShowTheWholeFit) {
  const auto work = [](int bots) {
    const auto database = ladder_of(bots);
    Documents documents;
    const RatedField whole = rate_field(*database, require_tournament(*database, "cup").id);
    for (const Slice& slice :
         {Slice{.limit = 100}, {.offset = 95, .limit = 10}, {.search = "T101"}}) {
      EXPECT_EQ(to_json(documents.standings(*database, "cup", slice)),
                to_json(standings_table(whole, slice)));
    }
    return work_of(*database, [&] {
      documents.tournament(*database, "cup", {.limit = Slice::kPage});
      documents.bot(*database, "bot1001");
      documents.tournaments(*database);
      Documents::bots(*database, {.limit = Slice::kPage});
      Documents::names(*database, {.limit = Slice::kPage});
    });
  };
  EXPECT_LT(work(330), 1.1 * work(110));
}

TEST(WriteAheadLog, StaysSmallWhileSomeoneIsAlwaysReading) {
  const test::TempFolder folder;
  const auto database = Database::open_to_write(folder / "a.db");
  database->execute("CREATE TABLE filler (bytes)");
  // Each reader begins before the other ends.
  const std::jthread reading([&](const std::stop_token& stop) {
    const std::array readers{Database::open_to_read(folder / "a.db"),
                             Database::open_to_read(folder / "a.db")};
    std::array<std::optional<Transaction>, 2> snapshots;
    for (int turn = 0; !stop.stop_requested(); turn = 1 - turn) {
      snapshots[turn].emplace(*readers[turn], Transaction::Kind::reading);
      readers[turn]->number("SELECT max(rowid) FROM filler");
      snapshots[1 - turn].reset();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  });
  std::uintmax_t largest = 0;
  for (int commit = 0; commit < 100; ++commit) {
    database->query("INSERT INTO filler VALUES (zeroblob(600000))").run();
    largest = std::max(largest, std::filesystem::file_size(folder / "a.db-wal"));
  }
  EXPECT_LT(largest, 25'000'000U);
}

TEST(WriteAheadLog, IsWrittenAndCheckpointedByOneConnectionAtATime) {
  const test::TempFolder folder;
  const auto database = Database::open_to_write(folder / "a.db");
  database->execute("CREATE TABLE filler (bytes)");
  const WriteLock other(folder / "a.db");
  Transaction transaction(*database);
  EXPECT_FALSE(other.acquire({}));
  transaction.commit();
  EXPECT_TRUE(other.acquire({}));
  // SQLite's own checkpoints would run outside the lock.
  EXPECT_EQ(database->number("PRAGMA wal_autocheckpoint"), 0);
}

}  // namespace

}  // namespace congkak::arena
