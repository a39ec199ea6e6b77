#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "engine/search/solution.hpp"
#include "tests/search/exhaustive.hpp"

namespace congkak::search {
namespace {

constexpr std::size_t kKalahMemory = std::size_t{16} << 20U;

State kalah_start(int holes, int seeds) {
  return State(parse_rules("kalah,capture=always,holes=" + std::to_string(holes) +
                           ",seeds=" + std::to_string(seeds)));
}

/// The margins that Geoffrey Irving's program for "Solving Kalah" gives, by seeds in a hole.
TEST(Kalah, SmallBoardsHaveThePublishedValues) {
  const std::vector<std::vector<int>> by_holes{
      {2, -2, -2, -12, 6, 8}, {0, 4, 2, 2, 6, -10}, {2, 6, 8, 2}, {0, 0, 8}, {2, 10}};
  Knowledge knowledge(kKalahMemory);
  for (int holes = 2; const auto& margins : by_holes) {
    for (int seeds = 1; const int margin : margins) {
      knowledge.clear();
      Budget budget;
      const Bounds value =
          Solver(knowledge, Goal::seeds, budget).value(kalah_start(holes, seeds), Seat::south);
      EXPECT_TRUE(value.exact()) << holes << " holes of " << seeds;
      EXPECT_EQ(value.lower, margin) << holes << " holes of " << seeds;
      ++seeds;
    }
    ++holes;
  }
}

TEST(Kalah, ThreadsThatShareAGrowingEndgameTableProveWhatOneDoes) {
  const State start = kalah_start(5, 3);
  Knowledge own(kKalahMemory);
  Knowledge shared(kKalahMemory);
  const Solution alone = solve(start, own, {.goal = Goal::seeds});
  const Solution together = solve(start, shared, {.goal = Goal::seeds, .threads = 2});
  EXPECT_GT(own.endgames().seeds_covered(start), 0);
  ASSERT_TRUE(alone.complete() && together.complete());
  for (std::size_t i = 0; i < alone.options.size(); ++i)
    EXPECT_EQ(together.options[i].value.lower, alone.options[i].value.lower);
}

TEST(EndgameTable, AgreesWithExhaustiveSearchUnderAllOptions) {
  Knowledge knowledge(std::size_t{1} << 17U);
  EndgameTable& table = knowledge.endgames();
  int compared = 0;
  test::for_small_states(150, [&](const State& state, Goal goal, test::Exhaustive& exhaustive) {
    if (goal != Goal::seeds || !has_turn_table(state)) return;
    Budget budget;
    if (table.seeds_covered(state) == 0) {
      knowledge.clear();
      // In small pieces, as a search does.
      for (int piece = 0; piece < 20; ++piece) table.grow(state, 777, budget);
    }
    const Seat seat = state.chooser();
    const double margin = sign_of(seat) * exhaustive.value(state);
    EXPECT_EQ(Solver(knowledge, goal, budget).value(state, seat).lower, margin);
    const int seeds = seeds_in_holes(state);
    if (seeds > table.seeds_covered(state)) return;
    EXPECT_EQ(lead(state, seat) + 2 * table.gain_at(table.index_of(state)) - seeds, margin);
    ++compared;
  });
  EXPECT_GT(compared, 150);
}

TEST(EndgameTable, KeepsToItsMemoryItsBudgetAndItsRules) {
  const State start = kalah_start(3, 3);
  // Up to 4 seeds fit into 6 holes in 210 ways, and up to 5 in 462.
  EndgameTable table(461);
  Budget scarce(Limits{100});
  table.grow(start, 1000, scarce);
  EXPECT_EQ(table.seeds_covered(start), 3);
  Budget plenty;
  table.grow(start, 1000, plenty);
  EXPECT_EQ(table.seeds_covered(start), 4);
  EXPECT_EQ(table.bytes_used(), 210U);
  EXPECT_EQ(table.seeds_covered(kalah_start(3, 5)), 4);
  EXPECT_EQ(table.seeds_covered(State(parse_rules("kalah,holes=3"))), 0);
}

}  // namespace
}  // namespace congkak::search
