// The pool's parts, without processes.

#include <gmock/gmock.h>

#include "arena/common/errors.hpp"
#include "arena/machines/dispatcher.hpp"
#include "arena/machines/game_report.hpp"
#include "arena/machines/worker/inbox.hpp"
#include "engine/rules/random.hpp"
#include "tests/support/places.hpp"

namespace congkak::arena {
namespace {

using testing::HasSubstr;
using namespace std::chrono_literals;

GameRecord random_game(const GameSetup& setup, Random& random) {
  Referee referee(setup);
  while (!referee.over()) {
    PerSeat<std::optional<Reply>> replies;
    for (const Seat seat : kSeats) {
      if (!referee.awaits(seat)) continue;
      const HoleSet holes = referee.request_for(seat).state.legal(seat);
      replies[seat] = Answer{holes[random.below(holes.size())], 7us, "depth=\xff"};
    }
    referee.accept(std::move(replies));
  }
  return referee.take_record();
}

TEST(GameReports, AreReplayedAndAnyChangeToTheirMovesIsRefused) {
  Random random(1);
  for (int game = 0; game < 100; ++game) {
    const GameRecord played = random_game({}, random);
    const auto sent =
        std::get<message::PairPlayed>(decode(encode(message::PairPlayed{1, {report_of(played)}})))
            .games.front();
    const GameRecord stored = replay_report({}, sent);
    EXPECT_EQ(stored.log, played.log);
    EXPECT_EQ(stored.outcome.result, played.outcome.result);
    EXPECT_EQ(stored.answers.back().info, "depth=\xff");

    std::vector<message::GameReport> lies(5, sent);
    lies[0].holes[static_cast<std::size_t>(random.below(static_cast<int>(sent.holes.size())))] ^=
        static_cast<char>(1 + random.below(255));
    lies[1].holes.pop_back();
    lies[1].answer_us.pop_back();
    lies[1].infos.pop_back();
    lies[2].faults.south = Fault{};
    lies[3].key.number = 1;
    lies[4].answer_us.clear();
    for (const auto& lie : lies) EXPECT_THROW(replay_report({}, lie), Failure);
  }
}

TEST(Messages, ThatAreCutShortAreRefused) {
  const std::string bytes = encode(message::NewBot{.name = "a"});
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(decode(bytes.substr(0, size)), Failure);
}

TEST(AWorker, WithAWeakerSandboxTakesNoGame) {
  const test::TempFolder folder;
  Outbox outbox;
  Shelf shelf(folder.path(), outbox);
  Inbox inbox(
      {.rules = "standard", .sandbox = SandboxMode::off, .protections = {"files", "memory"}}, 1,
      shelf, outbox, [] { return 0; });
  for (const int index : {0, 1}) inbox.add(message::NewBot{.index = index});
  inbox.add(message::PlayPair{.games = {{.key = {0, 1}}}});
  EXPECT_FALSE(inbox.has_games());
  EXPECT_THAT(std::get<message::Unfit>(outbox.take().at(0)).reason,
              testing::EndsWith("lacks the protection of files"));
}

TEST(AWorker, RefusesAFolderThatOthersCanRead) {
  const test::TempFolder folder;
  const fs::path top = folder / ("congkak-worker-" + std::to_string(geteuid()));
  fs::create_directory(top);
  fs::permissions(top, fs::perms::all);
  Outbox outbox;
  EXPECT_THROW(Shelf(folder.path(), outbox), Failure);
}

/// Always has another pair, which takes `seconds`.
class EndlessRun final : public GameFeed {
 public:
  EndlessRun(Dispatcher& dispatcher, const Account& account, int pair_seconds)
      : seconds(pair_seconds) {
    dispatcher.add(std::make_shared<PooledRun>(*this, RunTerms{.account = account}, dispatcher));
  }
  std::vector<GameKey> take(std::size_t, const std::optional<GameKey>&) override { return {{}}; }
  bool has_games() override { return true; }
  bool is_urgent() override { return urgent; }
  Contestant& bot(int) override { return contestant_; }
  GameSetup begin_game(const GameKey&) override { return {}; }
  void finish_games(std::vector<GameRecord>) override { used += seconds; }
  void give_back(const std::vector<GameKey>&) override {}
  void warn(std::string) override {}
  void fail(std::exception_ptr, const GameKey&) override {}

  int seconds;
  int used = 0;
  bool urgent = false;

 private:
  Contestant contestant_;
};

void play_for(Dispatcher& dispatcher, int cores, int seconds) {
  std::multimap<int, std::shared_ptr<PooledRun>> ends;
  for (int now = 0; now < seconds || !ends.empty(); ++now) {
    for (; !ends.empty() && ends.begin()->first <= now; ends.erase(ends.begin())) {
      PooledRun& run = *ends.begin()->second;
      run.finish({{.took = std::chrono::seconds(dynamic_cast<EndlessRun&>(run.feed).seconds)}});
    }
    while (now < seconds && std::ssize(ends) < cores) {
      const auto run = dispatcher.runs_in_turn().front();
      run->take(2);
      ends.emplace(now + dynamic_cast<EndlessRun&>(run->feed).seconds, run);
    }
  }
}

TEST(Sharing, GivesGroupsAndThenTeamsEqualTimeHoweverSlowTheirPairs) {
  for (const int cores : {1, 12}) {
    Dispatcher dispatcher;
    EndlessRun ladder(dispatcher, {"ladder"}, 2);
    play_for(dispatcher, cores, 500);  // What it used while alone is not held against it.
    ladder.used = 0;
    EndlessRun slow(dispatcher, {"challenge", "slow"}, 20);
    EndlessRun quick(dispatcher, {"challenge", "quick"}, 1);
    play_for(dispatcher, cores, 800);
    EXPECT_NEAR(ladder.used, 400 * cores, 40 * cores);
    EXPECT_NEAR(slow.used, 200 * cores, 40 * cores);
    EXPECT_NEAR(quick.used, 200 * cores, 40 * cores);

    dispatcher.charge({"ladder"}, 1e6);
    ladder.urgent = true;
    EXPECT_EQ(&dispatcher.runs_in_turn().front()->feed, &ladder);
  }
}

void note_games(MachineLog& log, const std::string& machine, const std::string& bot, int games,
                int faults) {
  const std::string opponent = "sound";
  for (int number = 0; number < games; ++number) {
    GameRecord game{.machine = machine};
    if (number < faults) {
      game.outcome.reason = Reason::timeout;
      game.faults.south = Fault{};
    }
    log.note_game(game, {&bot, &opponent});
  }
}

TEST(MachineWarnings, NameOneThatIsSlowOrFaultyButNotOneThatGotTheFaultyBot) {
  MachineLog log;
  const std::array<int, 3> workers{};
  log.set_presence(&workers[0], {"good", "playing", 1, 10});
  log.set_presence(&workers[1], {"unlucky", "playing", 1, 7});
  log.set_presence(&workers[2], {"bad", "playing", 1, 4});
  note_games(log, "good", "steady", 200, 1);
  note_games(log, "good", "crashing", 4, 3);
  note_games(log, "unlucky", "crashing", 100, 80);
  note_games(log, "bad", "steady", 100, 20);
  EXPECT_THAT(log.take_warnings(), testing::ElementsAre(HasSubstr("bad: good is 2.5 times as fast"),
                                                        HasSubstr("void --machine bad")));
}

}  // namespace
}  // namespace congkak::arena
