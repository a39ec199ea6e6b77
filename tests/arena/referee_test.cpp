#include <gmock/gmock.h>

#include "arena/games/bot.hpp"
#include "arena/games/cores.hpp"
#include "arena/games/referee/audit.hpp"
#include "arena/games/referee/player.hpp"
#include "tests/support/places.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

/// Plays its lowest hole, and notes each call in a diary that both players share.
class NotingPlayer : public Player {
 public:
  NotingPlayer(std::string name, std::string& diary) : name_(std::move(name)), diary_(diary) {}

  std::optional<Fault> prepare() override { return std::nullopt; }
  void begin(const protocol::GameStart& /*start*/) override {}
  void ask(const protocol::Request& request, std::chrono::microseconds /*allowance*/) override {
    diary_ += "ask " + name_ + ", ";
    requests.push_back(request);
  }
  Reply await() override {
    diary_ += "hear " + name_ + ", ";
    return Answer{requests.back().state.legal(requests.back().seat)[0], 30ms};
  }
  void end(const protocol::GameEnd& end) override { result = end.result; }

  std::vector<protocol::Request> requests;
  std::string result;

 private:
  std::string name_;
  std::string& diary_;
};

GameSetup on_clock(std::int64_t clock_ms, std::int64_t increment_ms) {
  const TimeControl time{.clock_ms = clock_ms, .increment_ms = increment_ms, .grace_ms = 50};
  return {.time = {time, time}};
}

TEST(Referee, AsksForABlindChoiceAtOnceOrInTurnAndTellsTheSameEitherWay) {
  std::string at_once, in_turn;
  NotingPlayer south("s", at_once), north("n", at_once), first("s", in_turn), second("n", in_turn);
  const GameRecord game = play_game(on_clock(10'000, 0), {&south, &north}, Asking::at_once);
  play_game(on_clock(10'000, 0), {&first, &second}, Asking::in_turn);
  EXPECT_THAT(at_once, testing::StartsWith("ask s, ask n, hear s, hear n, "));
  EXPECT_THAT(in_turn, testing::StartsWith("ask s, hear s, ask n, hear n, "));
  EXPECT_TRUE(second.requests == north.requests);
  EXPECT_EQ(second.requests[0].clocks->theirs_ms, 10'000);
  EXPECT_EQ(south.result, "draw");
  EXPECT_EQ(audit(game, Rules{}, Adjudication::none), std::nullopt);
}

TEST(Referee, ChargesTheClockThenAddsTheIncrementAndStopsAtZero) {
  Referee referee(on_clock(100, 7));
  EXPECT_EQ(referee.allowance_for(Seat::south), 150ms);
  referee.accept({Answer{1, 30ms}, Answer{1, 140ms}});
  EXPECT_TRUE(referee.request_for(Seat::south).clocks == (protocol::Clocks{77, 7, 7}));
  EXPECT_EQ(referee.request_for(Seat::north).ms, 7);
  EXPECT_EQ(referee.allowance_for(Seat::north), 57ms);
}

TEST(Referee, GivesAFaultToTheOpponentAndTwoToNobody) {
  Referee one({.opening = {.steps = parse_steps("1+1")}});
  one.accept({Answer{2}, Fault{Reason::flood}});
  EXPECT_EQ(one.end_for(Seat::south).result, "win");
  const GameRecord game = one.take_record();
  EXPECT_EQ(game.outcome.reason, Reason::flood);
  EXPECT_EQ(to_string(game.log), "1+1");
  EXPECT_TRUE(game.answers.empty());

  Referee both({});
  both.accept({Fault{Reason::crash}, Fault{Reason::timeout}});
  EXPECT_EQ(both.take_record().outcome.result, Result::none);
}

TEST(StartupAllowance, ShrinksForABotThatHangsAndComesBackWhenItStarts) {
  StartupAllowance allowance;
  std::vector<int> full_at;
  for (int game = 0; game < 100; ++game) {
    if (allowance.next(10s) == 10s) full_at.push_back(game);
    allowance.note_hang();
  }
  EXPECT_THAT(full_at, testing::ElementsAre(0, 1, 16, 64));
  EXPECT_EQ(allowance.next(10s), 250ms);
  allowance.note_ready(2s);
  EXPECT_EQ(allowance.next(10s), 10s);
  allowance.note_hang();
  allowance.note_hang();
  EXPECT_EQ(allowance.next(10s), 6s) << "a bot that is known to start slowly keeps enough time";
}

TEST(Cores, TheQuotaIsTheTightestOfTheGroupAndThoseAbove) {
  const test::TempFolder root;
  root.write("cpu.max", "max 100000\n");
  root.write("job/cpu.max", "350000 100000\n");
  root.write("job/step/cpu.max", "800000 100000\n");
  root.write("cpu/old/cpu.cfs_quota_us", "50000\n");
  root.write("cpu/old/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(core_quota("0::/\n", root.path()), 0);
  EXPECT_EQ(core_quota("0::/job/step\n", root.path()), 3);
  EXPECT_EQ(core_quota("4:memory:/job\n1:cpu,cpuacct:/old\n", root.path()), 1);
}

TEST(Cores, TablesGetTheirOwnWhileThereAreEnough) {
  const std::vector<int> cores{2, 3, 5, 8, 9};
  EXPECT_THAT(share_of(cores, 1, 2), testing::ElementsAre(5, 8));
  EXPECT_THAT(share_of(cores, 6, 7), testing::ElementsAre(3));
}

}  // namespace
}  // namespace congkak::arena
