#include <csignal>
#include <future>

#include <gmock/gmock.h>

#include "arena/common/errors.hpp"
#include "arena/config/config.hpp"
#include "arena/store/overviews.hpp"
#include "arena/tournament/run.hpp"
#include "tests/support/arena.hpp"

namespace congkak::arena {
namespace {

class Watcher : public RunObserver {
 public:
  void on_start(const Plan& plan) override { planned = plan.planned.value(); }
  void on_progress(const RunProgress& progress) override { played = progress.played; }

  std::atomic<std::int64_t> planned = 0;
  std::atomic<std::int64_t> played = 0;
};

class RunAsLibrary : public testing::Test {
 protected:
  RunAsLibrary() { std::signal(SIGPIPE, SIG_IGN); }

  RunResult play(const std::string& name, int games, RunObserver& observer,
                 const std::stop_token& stop = {}) const {
    const std::string config =
        "seed: one for all\nconcurrency: 1\ntime: {move_ms: 600000}\ngames: " +
        std::to_string(games) + "\nbots:\n" + arena.scripted_entry("a", "") +
        arena.scripted_entry("b", "");
    return run_tournament(parse_config(config, arena.folder() / (name + ".yaml")),
                          {arena.database(), arena.database()}, stop, observer);
  }

  test::Arena arena;
};

TEST_F(RunAsLibrary, RunsShareAProcessAndEachStopsAlone) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  std::array<Watcher, 2> watchers;
  std::array<std::stop_source, 2> stops;
  std::array<std::future<RunResult>, 2> endless;
  for (std::size_t i = 0; i < 2; ++i) {
    endless[i] = std::async(std::launch::async, [&, i] {
      return play("long" + std::to_string(i), 1'000'000, watchers[i], stops[i].get_token());
    });
  }
  EXPECT_TRUE(test::eventually([&] { return watchers[0].played > 0 && watchers[1].played > 0; }));

  stops[0].request_stop();
  const RunResult stopped = endless[0].get();
  EXPECT_EQ(stopped.tournament.finished, "");
  EXPECT_EQ(stopped.played, count_games(*stopped.database, stopped.tournament.id));
  const std::int64_t so_far = watchers[1].played;
  EXPECT_TRUE(test::eventually([&] { return watchers[1].played > so_far; }));

  Watcher later;
  EXPECT_THROW(play("long1", 1'000'000, later), Failure);  // it is running
  EXPECT_NE(play("short", 10, later).tournament.finished, "");
  EXPECT_EQ(later.planned, 10);
  stops[1].request_stop();
  endless[1].get();

  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(std::signal(SIGTERM, SIG_DFL), SIG_DFL);
  EXPECT_EQ(arena.bots_alive(), 0);
  EXPECT_EQ(arena.sql("SELECT count(*) FROM faults"), "0");
  arena.ok({"verify", "--tournament", "short"});
}

TEST_F(RunAsLibrary, AStopBeforeTheStartWritesNothing) {
  const std::stop_source stop;
  stop.request_stop();
  RunObserver silent;
  EXPECT_THROW(play("cup", 2, silent, stop.get_token()), Interrupted);
  EXPECT_FALSE(test::exists(arena.database()));
}

}  // namespace
}  // namespace congkak::arena
