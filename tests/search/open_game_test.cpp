#include <gtest/gtest.h>

#include "engine/search/alphabeta.hpp"
#include "tests/search/exhaustive.hpp"

namespace congkak::search {
namespace {

TEST(Evaluation, CountsEachFeatureForTheChooser) {
  const State state = parse_position(parse_rules("holes=4"), "0,5,1,0/0/2,0,2,3/0/north");
  Evaluation evaluation;
  const auto worth = [&](const Weights& weights) {
    evaluation.prepare(weights, 4);
    return static_cast<double>(evaluation.bonus(state)) / kSeed;
  };
  EXPECT_EQ(worth({}), 3);
  EXPECT_EQ(worth({.tempo = 0, .row = -0.5}), -0.5 * (7 - 6));
  EXPECT_EQ(worth({.tempo = 0, .mobility = 2}), 2 * (3 - 2));
  EXPECT_EQ(worth({.tempo = 0, .again = 1}), 1);
  EXPECT_EQ(worth({.tempo = 0, .safe = 1}), (2 * 1 + 2 * 3) - 1 * 3);
  EXPECT_EQ(worth({.tempo = 1, .initiative = 1}), 1 + 13);
  EXPECT_LT(worth({.tempo = 1e9, .initiative = 1e9}), kWinScore);
}

TEST(OpenGame, TheSelectiveSearchStillFindsTheBestMarginOfAnEnding) {
  AlphaBeta search;
  Random random(3);
  test::Exhaustive exhaustive(Goal::seeds);
  for (int compared = 0; compared < 25;) {
    State state(preset_rules("open"));
    while (seeds_in_holes(state) > 5) state.play(random.step(state));
    const Seat seat = state.chooser();
    if (state.phase() != Phase::turn || state.legal(seat).size() < 2) continue;
    Budget budget;
    const Advice advice =
        search.advise(state, seat, state.legal(seat), Goal::seeds, kMaxDepth, budget, random);
    EXPECT_EQ(advice.score, sign_of(seat) * exhaustive.value(state)) << to_position(state);
    EXPECT_EQ(exhaustive.value(after(state, advice.hole)), exhaustive.value(state));
    ++compared;
  }
}

TEST(OpenGame, ItsOwnWeightsTakeMoreSeedsThanThoseOfOtherRules) {
  AlphaBeta tuned;
  AlphaBeta plain;
  plain.set_weights({});
  Random random(1);
  constexpr int kPairs = 30;
  int seeds_ahead = 0;
  for (int pair = 0; pair < kPairs; ++pair) {
    State start(preset_rules("open"));
    while (start.phase() != Phase::turn) start.play(random.step(start));
    for (const Seat tuned_seat : kSeats) {
      State state = start;
      while (!state.over()) {
        const Seat seat = state.chooser();
        Budget budget(Limits{200});
        AlphaBeta& search = seat == tuned_seat ? tuned : plain;
        const Advice advice =
            search.advise(state, seat, state.legal(seat), Goal::seeds, kMaxDepth, budget, random);
        state = after(state, advice.hole);
      }
      seeds_ahead += lead(state, tuned_seat);
    }
  }
  EXPECT_GT(seeds_ahead, 2 * 2 * kPairs);
}

}  // namespace
}  // namespace congkak::search
