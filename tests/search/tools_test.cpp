#include <map>
#include <numeric>
#include <set>

#include <gmock/gmock.h>

#include "engine/rules/text.hpp"
#include "engine/search/alphabeta.hpp"
#include "engine/search/balanced.hpp"
#include "engine/search/book.hpp"
#include "engine/search/monte_carlo.hpp"
#include "tests/search/exhaustive.hpp"
#include "tests/support/places.hpp"

namespace congkak::search {
namespace {

TEST(MatrixGame, NeitherPlayerCanDoBetterAgainstTheEquilibrium) {
  Random random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    Matrix matrix{1 + random.below(kMaxHoles), 1 + random.below(kMaxHoles)};
    // Few distinct payoffs make the ties on which a simplex can cycle.
    const int spread = trial % 2 == 0 ? 1 : 100;
    for (auto& row : matrix.payoff) {
      for (double& payoff : row) payoff = random.below(2 * spread + 1) - spread;
    }
    const Equilibrium found = equilibrium(matrix);
    const Mix sharpest = sharpest_optimal_mix(matrix);
    for (const Mix& mix : {found.rows, found.columns, sharpest}) {
      ASSERT_NEAR(std::accumulate(mix.begin(), mix.end(), 0.0), 1, 1e-7);
    }
    const Matrix other = matrix.for_opponent();
    for (int row = 0; row < matrix.rows; ++row) {
      ASSERT_LT(matrix.earns(row, found.columns), found.value + 1e-7);
    }
    for (int column = 0; column < matrix.columns; ++column) {
      ASSERT_LT(other.earns(column, found.rows), -found.value + 1e-7);
      ASSERT_LT(other.earns(column, sharpest), -found.value + 1e-7);
    }
  }
}

TEST(MatrixGame, OfTwoSafeRowsTheSharpestPunishesMore) {
  EXPECT_NEAR(sharpest_optimal_mix({2, 2, {{{0, 0}, {0, 1}}}})[1], 1, 1e-9);
  EXPECT_NEAR(sharpest_optimal_mix({2, 2, {{{0, 1}, {0, 0}}}})[0], 1, 1e-9);
}

TEST(Budget, ARationEndsWithoutEndingTheBudget) {
  Budget budget(Limits{10});
  {
    const Budget::Ration held(budget, std::uint64_t{4});
    while (budget.spend()) {
    }
    EXPECT_EQ(budget.nodes(), 4U);
  }
  EXPECT_FALSE(budget.exhausted());
  {
    const Budget::Ration held(budget, std::uint64_t{100});
    while (budget.spend()) {
    }
  }
  EXPECT_EQ(budget.nodes(), 10U);
  EXPECT_TRUE(budget.exhausted());
}

TEST(AlphaBeta, SearchedToTheEndFindsTheBestMargin) {
  AlphaBeta search;
  Random random;
  test::for_small_states(100, [&](const State& state, Goal goal, test::Exhaustive& exhaustive) {
    if (goal != Goal::seeds) return;
    const Seat seat = state.chooser();
    if (state.legal(seat).size() == 1) return;
    Budget budget;
    const Advice advice =
        search.advise(state, seat, state.legal(seat), goal, kMaxDepth, budget, random);
    // Its score is in whole seeds.
    EXPECT_NEAR(advice.score, sign_of(seat) * exhaustive.value(state), 0.6);
    if (state.phase() != Phase::turn) return;
    EXPECT_EQ(exhaustive.value(after(state, advice.hole)), exhaustive.value(state));
  });
}

TEST(Playouts, EndAsTheyDoOneByOne) {
  Random random(8);
  for (const SowingMethod method : sowing_methods()) {
    const SowingChoice choice(method);
    Playouts playouts;
    for (int trial = 0; trial < 60; ++trial) {
      State start(test::random_rules(random, kMaxHoles, 8, 2));
      for (int steps = random.below(60); steps > 0 && !start.over(); --steps) {
        start.play(random.step(start));
      }
      // Now and then more than a batch holds.
      std::vector<State> states(trial % 20 == 0 ? 600 : 1 + random.below(20), as_last_round(start));
      const Finish finish{trial % 2 == 0 ? Goal::win : Goal::seeds, start.total_seeds()};
      std::vector<State> expected = states;
      Random seeds = random;
      for (State& state : expected) {
        for (Random own(seeds.next()); !finish.is_reached(state);) state.play(own.step(state));
      }
      playouts.play(states, finish, random);
      ASSERT_TRUE(states == expected) << to_string(method) << ", " << to_string(start.rules);
    }
  }
}

TEST(MonteCarlo, RegretMatchingApproachesAMixedEquilibrium) {
  int mixed_games = 0;
  test::for_small_states(400, [&](const State& state, Goal goal, test::Exhaustive& exhaustive) {
    if (goal != Goal::win || state.turn != Turn::both || mixed_games >= 3) return;
    Matrix matrix{state.legal(Seat::north).size(), state.legal(Seat::south).size()};
    int index = 0;
    for_each_step(state, [&](Step step) {
      matrix.payoff[index % matrix.rows][index / matrix.rows] =
          -exhaustive.value(after(state, step));
      ++index;
    });
    const auto loss_of = [&](const Mix& mix) {
      double worst = 0;
      for (int row = 0; row < matrix.rows; ++row) {
        worst = std::max(worst, matrix.earns(row, mix) + exhaustive.value(state));
      }
      return worst;
    };
    for (int pure = 0; pure < matrix.columns; ++pure) {
      Mix mix{};
      mix[pure] = 1;
      if (loss_of(mix) < 0.45) return;
    }
    ++mixed_games;
    MonteCarlo search;
    Budget budget(Limits{30'000});
    Random random(1);
    search.advise(state, Seat::south, goal, budget, random);
    EXPECT_LT(loss_of(search.strategy(Seat::south)), 0.2);
  });
  EXPECT_GT(mixed_games, 0);
}

TEST(Book, RoundTripsAndServesBothSeats) {
  const Rules rules = parse_rules("holes=4,seeds=3");
  const Book made = make_book(rules, {.steps = 3, .min_nodes = 0}).book;
  const Book read = Book::parse("\xEF\xBB\xBF" + made.text() + "\r\n");
  EXPECT_EQ(read.text(), made.text());
  ASSERT_GT(read.entries().size(), 5U);
  for (const auto& entry : read.entries()) {
    const State state = replay(State(rules), entry.steps).state;
    EXPECT_EQ(read.find(state, entry.seat), &entry.plan);
    EXPECT_EQ(read.find(mirrored(state), opponent(entry.seat)), &entry.plan);
  }
  EXPECT_EQ(read.find(State(parse_rules("holes=4,seeds=3,lap=yes")), Seat::south), nullptr);
}

TEST(Book, ABadLineIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"start | south | 0 | 1:1", "line 1: a book begins"},
      {"rules rounds=2", "rounds=1"},
      {"rules standard\n\nstart | south | 0", "line 3: an entry is"},
      {"rules standard\n1+1 | south | 0 | 1:1", "not a legal hole"},
      {"rules standard\n1+3 | north | 0 | 1:1", "north does not choose"},
      {"rules standard\ns1 | south | 0 | 1:1", "illegal"},
      {"rules standard\nstart | south | nan | 1:1", "not a value"},
      {"rules standard\nstart | south | 0 | 1:0.5", "add up to 0.5"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { Book::parse(bad.first); },
                testing::ThrowsMessage<ParseError>(testing::HasSubstr(bad.second)));
  }
}

TEST(Book, EveryShippedEntryKeepsTheValueThatItStates) {
  const Book book = Book::parse(test::contents(test::source_file("bots/solver/book.txt")));
  ASSERT_GT(book.entries().size(), 20U);
  Knowledge knowledge(std::size_t{32} << 20U);
  Budget budget;
  Solver solver(knowledge, Goal::win, budget);
  for (const auto& entry : book.entries()) {
#ifdef CONGKAK_SANITIZED
    if (entry.steps.size() > 3) break;
#endif
    SCOPED_TRACE(to_string(entry.steps));
    const State state = replay(State(), entry.steps).state;
    const Seat seat = entry.seat;
    EXPECT_NEAR(solver.value(state, seat).lower, entry.plan.value.lower, 1e-5);
    std::map<int, double> against;
    for_each_step(state, [&](Step step) {
      const double share = entry.plan.holes[step.hole(seat) - 1];
      if (share == 0) return;
      against[step.hole(opponent(seat))] += share * solver.value(after(state, step), seat).lower;
    });
    for (const auto& [reply, earned] : against) EXPECT_GT(earned, entry.plan.value.lower - 1e-5);
  }
}

TEST(BalancedOpenings, AreDistinctAndNotSimplyWon) {
  BalancedOpenings openings({}, 6, 1);
  std::unordered_set<State, StateHash> states;
  for (std::uint64_t index = 0; index < 20; ++index) {
    const std::vector<Step> line = openings.at(index);
    ASSERT_EQ(line.size(), 6U);
    const State state = replay(State(), line).state;
    EXPECT_FALSE(states.contains(mirrored(state)));
    EXPECT_TRUE(states.insert(state).second);
    Knowledge knowledge(1U << 20U);
    Budget budget(Limits{1000});
    const Bounds value = Solver(knowledge, Goal::win, budget).value(state, Seat::south);
    EXPECT_TRUE(value.lower < 1 && value.upper > -1) << to_string(line);
  }
  EXPECT_EQ(BalancedOpenings({}, 6, 1).at(7), openings.at(7));
  EXPECT_NE(BalancedOpenings({}, 6, 2).at(7), openings.at(7));
}

TEST(BalancedOpenings, RepeatOnlyWhenThereAreNoMore) {
  // The seven symmetric first steps, and the draw 2+6 or its mirror.
  BalancedOpenings openings({}, 1, 1);
  std::set<std::string> lines;
  for (std::uint64_t index = 0; index < 8; ++index) lines.insert(to_string(openings.at(index)));
  EXPECT_EQ(lines.size(), 8U);
  EXPECT_TRUE(lines.contains("2+6") || lines.contains("6+2"));
  EXPECT_FALSE(openings.at(1000).empty());
}

TEST(BalancedOpenings, NeverEndTheGameOnATinyBoard) {
  for (const char* name :
       {"holes=2,seeds=1", "holes=3,seeds=2,rounds=3", "holes=2,seeds=2,opening=sequential"}) {
    const Rules rules = parse_rules(name);
    EXPECT_FALSE(replay(State(rules), BalancedOpenings(rules, 30, 1).at(3)).state.over()) << name;
  }
}

}  // namespace
}  // namespace congkak::search
