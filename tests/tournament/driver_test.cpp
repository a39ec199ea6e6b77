#include <gmock/gmock.h>

#include "arena/common/errors.hpp"
#include "arena/config/config.hpp"
#include "arena/config/tune_file.hpp"
#include "arena/tournament/run.hpp"
#include "arena/tournament/tuning/tune.hpp"
#include "tests/support/arena.hpp"

namespace congkak::arena {
namespace {

/// Plays a game from its description alone, with choices that depend only on its seeds.
GameRecord play_without_bots(const GameSetup& setup) {
  Referee referee(setup);
  while (!referee.over()) {
    PerSeat<std::optional<Reply>> replies;
    for (const Seat seat : kSeats) {
      if (!referee.awaits(seat)) continue;
      const HoleSet holes = referee.request_for(seat).state.legal(seat);
      replies[seat] = Answer{.hole = holes[static_cast<int>(setup.seeds[seat]) % holes.size()]};
    }
    referee.accept(std::move(replies));
  }
  return referee.take_record();
}

/// Stands for a distant machine: it asks for a batch of games, and hands the records back in
/// reverse order. After `most_games`, it fails with the rest of its batch unplayed.
Machine distant_machine(std::size_t batch, int most_games = 1'000'000) {
  return [=](const Plan&, GameQueue& queue, const RunObserver&, const std::stop_token&) {
    int played = 0;
    for (auto keys = queue.take(batch); !keys.empty(); keys = queue.take(batch)) {
      std::vector<GameSetup> games;
      games.reserve(keys.size());
      for (const GameKey& key : keys) games.push_back(queue.begin_game(key));
      for (; !games.empty(); games.pop_back()) {
        if (played++ == most_games) throw Failure("the link is down");
        queue.finish_game(play_without_bots(games.back()));
      }
    }
  };
}

class AnotherMachine : public testing::Test {
 protected:
  RunResult play_swiss(const std::string& name, const Machine& machine) {
    std::string config = "format: swiss\nseed: fixed\ngames: 6\nopenings: {random: 2}\nbots:\n";
    for (const char* bot : {"a", "b", "c", "d"}) config += arena.scripted_entry(bot, "");
    return run_tournament(parse_config(config, arena.folder() / (name + ".yaml")),
                          {arena.database(), arena.database()}, {}, observer, machine);
  }

  std::string games_of(const std::string& name) const {
    return arena.sql("SELECT round, south, north, number, moves FROM games WHERE tournament = '" +
                     name + "' ORDER BY 1, 2, 3, 4");
  }

  test::Arena arena;
  RunObserver observer;
};

TEST_F(AnotherMachine, PlaysTheSameSwissInAnyBatchesAndAfterItsOwnFailure) {
  EXPECT_EQ(play_swiss("one by one", distant_machine(1)).played, 24);

  EXPECT_THAT([&] { play_swiss("batches", distant_machine(4, 15)); },
              testing::ThrowsMessage<Failure>(testing::HasSubstr("the link is down")));
  EXPECT_EQ(arena.count_games(), 24 + 15);
  const RunResult resumed = play_swiss("batches", distant_machine(4));
  EXPECT_EQ(resumed.played, 24 - 15);
  EXPECT_NE(resumed.tournament.finished, "");

  EXPECT_EQ(games_of("batches"), games_of("one by one"));
  arena.ok({"verify"});
}

TEST_F(AnotherMachine, PlaysATune) {
  const TuneSpec spec = parse_tune_file(
      "parameters: {tempo: {start: 1, min: 0, max: 2}}\npairs: 30\nseed: fixed\nbot:\n  command: "
      "|-\n    " +
          arena.scripted(""),
      arena.folder() / "tune.yaml");
  const TuneResult result = run_tune(spec, arena.database(), {}, observer, distant_machine(8));
  EXPECT_EQ(result.played, 60);
  EXPECT_NE(result.tune.finished, "");
  EXPECT_NE(result.tune.now.values.at(0), 1);
  arena.ok({"verify"});
}

}  // namespace
}  // namespace congkak::arena
