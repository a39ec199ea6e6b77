#include <map>
#include <set>

#include <gmock/gmock.h>

#include "engine/protocol/messages.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/text.hpp"
#include "tests/engine/random_rules.hpp"
#include "tests/support/subprocess.hpp"

namespace congkak {
namespace {

using testing::HasSubstr;
using Command = std::vector<std::string>;

constexpr std::int64_t kAllDay = 86'400'000;
const std::vector<std::string> kSearchBots{"alphabeta", "mcts", "solver"};

struct Ask {
  State state;
  Seat seat = state.chooser();
  std::uint32_t seed = 1;
  std::optional<std::uint64_t> nodes = 300;
  Goal goal = Goal::win;
  std::int64_t ms = kAllDay;
};

struct Reply {
  int hole = 0;
  std::map<std::string, std::string> info;

  bool operator==(const Reply&) const = default;
};

test::Finished run_bot(Command command, const std::string& input = "") {
  command.front() = test::product_program("congkak-bot-" + command.front());
  return test::run(command, {.input = input});
}

/// One process answers them all, each as a game of its own.
std::vector<Reply> ask(const Command& command, const std::vector<Ask>& asks) {
  std::string input(protocol::kGreeting);
  std::uint64_t id = 0;
  for (const Ask& one : asks) {
    protocol::append_line(input,
                          protocol::GameStart{one.seat, one.state.rules, one.goal, one.seed});
    protocol::append_line(input,
                          protocol::Request{++id, one.seat, one.state, one.ms, {}, one.nodes});
  }
  const test::Finished finished = run_bot(command, input);
  EXPECT_EQ(finished.status, 0) << finished.err;
  std::vector<Reply> replies;
  Reply reply;
  for (const auto text : split(finished.out, "\n")) {
    const protocol::Line line(text);
    line.for_each_field([&](std::string_view key, std::string_view value) {
      if (line.word() == "info" && key != "id") reply.info[std::string(key)] = value;
      if (key == "hole") reply.hole = parse_number(value).value();
    });
    if (line.word() == "move") replies.push_back(std::exchange(reply, {}));
  }
  EXPECT_EQ(replies.size(), asks.size());
  replies.resize(asks.size());
  return replies;
}

State after_steps(const std::string& steps) { return replay(State(), parse_steps(steps)).state; }

/// Choices from random games under all the options and both goals.
std::vector<Ask> varied_asks() {
  Random random(9);
  std::vector<Ask> asks;
  for (std::uint32_t game = 0; game < 40; ++game) {
    for (State state(test::random_rules(random, kMaxHoles, 12, 3)); !state.over();) {
      if (state.phase() != Phase::turn || random.below(25) == 0) {
        const Seat seat = state.turn == Turn::both ? kSeats[game % 2] : state.chooser();
        asks.push_back(
            {state, seat, game, 1 + random.below(150), static_cast<Goal>(random.below(2))});
      }
      state.play(random.step(state));
    }
  }
  return asks;
}

TEST(Bots, ChooseLegallyUnderEveryOptionAndKeepToTheirNodes) {
  const std::vector<Ask> asks = varied_asks();
  ASSERT_GT(asks.size(), 150U);
  for (const std::string name : {"greedy", "alphabeta", "mcts", "solver"}) {
    std::vector<Reply> replies = ask({name}, asks);
    for (std::size_t i = 0; i < asks.size(); ++i) {
      ASSERT_TRUE(asks[i].state.legal(asks[i].seat).contains(replies[i].hole)) << name << i;
      if (name == "greedy") continue;
      ASSERT_LE(std::stoull(replies[i].info["nodes"]), asks[i].nodes) << name << i;
    }
  }
}

TEST(Bots, WithNodesDoNotDependOnEarlierGames) {
  std::vector<Ask> asks = varied_asks();
  asks.resize(60);
  const std::vector<Ask> once = asks;
  asks.insert(asks.end(), once.begin(), once.end());
  for (const std::string& name : kSearchBots) {
    const std::vector<Reply> replies = ask({name}, asks);
    EXPECT_TRUE(std::equal(replies.begin(), replies.begin() + 60, replies.begin() + 60)) << name;
  }
}

TEST(Bots, StopForTheClockWhereASearchWouldNeverEnd) {
  const Ask endless{State(parse_rules("holes=10,seeds=4")), Seat::south, 1, {}, Goal::seeds, 20};
  Ask hurried = endless;
  hurried.ms = 0;
  for (const std::string& name : kSearchBots) {
    std::vector<Reply> replies = ask({name}, {endless, hurried});
    // No machine searches this much in 20 ms.
    EXPECT_LT(std::stoull(replies[0].info["nodes"]), 2'000'000U) << name;
    EXPECT_EQ(replies[1].info["nodes"], "0") << name;
    EXPECT_TRUE(endless.state.legal(Seat::south).contains(replies[1].hole)) << name;
  }
}

TEST(Bots, BreakTiesByTheSeed) {
  // Neither hole takes a seed or earns another turn.
  const State tie = parse_position(parse_rules("holes=5"), "1,0,1,0,0/8/0,0,0,0,1/0/south");
  for (const Command& command : {Command{"greedy"}, Command{"alphabeta", "--depth", "1"}}) {
    std::vector<Ask> asks(20, {tie});
    for (std::uint32_t seed = 0; seed < asks.size(); ++seed) asks[seed].seed = seed;
    std::set<int> holes;
    for (const Reply& reply : ask(command, asks)) holes.insert(reply.hole);
    EXPECT_THAT(holes, testing::ElementsAre(1, 3)) << command.front();
  }
}

TEST(Bots, RefuseBadArgumentsWithStatusTwo) {
  const std::vector<std::pair<Command, std::string>> cases{
      {{"greedy", "--depth", "3"}, "unknown argument '--depth'"},
      {{"alphabeta", "--depth"}, "--depth needs a value"},
      {{"alphabeta", "--depth=0"}, "from 1 to 200"},
      {{"mcts", "--nodes", "many"}, "--nodes: 'many'"},
      {{"solver", "--book", "no-such-book.txt"}, "no-such-book.txt: No such file"},
      {{"solver", "--book", test::source_file("CMakeLists.txt")}, "line 1"}};
  for (const auto& [command, message] : cases) {
    const test::Finished finished = run_bot(command);
    EXPECT_EQ(finished.status, 2) << message;
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
  EXPECT_THAT(run_bot({"alphabeta", "--help"}).out, HasSubstr("--depth N"));
}

TEST(AlphaBetaBot, KeepsToItsDepthAndReportsIt) {
  Reply reply = ask({"alphabeta", "--depth", "3"}, {{.state = after_steps("2+4"), .nodes = {}}})[0];
  EXPECT_EQ(reply.info["depth"], "3");
  EXPECT_TRUE(parse_number(reply.info["score"]).has_value());
}

TEST(SolverBot, PlaysTheEquilibriumWithOrWithoutItsBook) {
  std::vector<Ask> asks{{State(), Seat::north, 1, 100'000},
                        {after_steps("1+1"), Seat::south, 1, 100'000}};
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    asks.push_back({after_steps("1+1 2+2"), kSeats[seed % 2], seed, 100'000});
  }
  for (const auto& [command, source] : {std::pair(Command{"solver"}, "book"),
                                        std::pair(Command{"solver", "--book", "none"}, "proof")}) {
    std::vector<Reply> replies = ask(command, asks);
    EXPECT_EQ(replies[0].hole, 1);
    EXPECT_EQ(replies[0].info["source"], source);
    EXPECT_EQ(replies[1].hole, 2);
    std::set<int> holes;
    for (std::size_t i = 2; i < replies.size(); ++i) holes.insert(replies[i].hole);
    EXPECT_THAT(holes, testing::ElementsAre(2, 3, 7));
  }
}

TEST(SolverBot, PlaysForTheMarginWhenTold) {
  // Any hole wins, but hole 1 captures north's last five seeds.
  const State won = parse_position(parse_rules("holes=4"), "1,0,1,0/20/0,0,5,0/0/south");
  Reply reply = ask({"solver"}, {{.state = won, .goal = Goal::seeds}})[0];
  EXPECT_EQ(reply.hole, 1);
  EXPECT_EQ(reply.info["value"], "27");
}

}  // namespace
}  // namespace congkak
