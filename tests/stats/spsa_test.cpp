#include <gmock/gmock.h>

#include "tests/stats/tune_simulation.hpp"

namespace congkak::arena {
namespace {

const std::vector<TuneParameter> kTwoParameters{
    {.name = "a", .start = 10, .max = 40, .c_end = 2},
    {.name = "b", .start = 0.5, .max = 2, .c_end = 0.1, .r_end = 0.01}};

// The values follow from the formulas in fishtest's spsa_workflow.py, for 5,000 iterations.
TEST(Spsa, HasFishtestsGains) {
  struct Row {
    std::size_t parameter;
    int iteration;
    double c, r;
  };
  const Spsa spsa(kTwoParameters, 5000, "");
  for (const Row& row :
       {Row{0, 1, 4.72743935, 0.00151437727}, Row{0, 1000, 2.35302188, 0.00315885329},
        Row{0, 5000, 2, 0.002}, Row{1, 1, 0.236371968, 0.00757188636},
        Row{1, 1000, 0.117651094, 0.0157942664}, Row{1, 5000, 0.1, 0.01}}) {
    EXPECT_NEAR(spsa.gains(row.parameter, row.iteration - 1).c / row.c, 1, 1e-8);
    EXPECT_NEAR(spsa.gains(row.parameter, row.iteration - 1).r / row.r, 1, 1e-8);
  }
}

TEST(Spsa, PlaysEitherSideOfTheValueAndMovesTowardTheWinner) {
  Spsa spsa(kTwoParameters, 5000, "");
  const int sign = spsa.signs(999)[0];
  EXPECT_NEAR(spsa.sides(999)[0][0], 10 + sign * 2.35302188, 1e-7);
  EXPECT_NEAR(spsa.sides(999)[1][0], 10 - sign * 2.35302188, 1e-7);
  spsa.update({.number = 999, .lead = -2});
  EXPECT_NEAR(spsa.point().values[0], 10 - sign * 2 * 0.00315885329 * 2.35302188, 1e-9);
}

TEST(Spsa, AnIntegersSidesDifferAndStayInRange) {
  for (const double start : {0, 1, 3}) {
    const Spsa spsa({{.start = start, .max = 3, .integer = true, .c_end = 0.15}}, 500, "");
    for (int pair = 0; pair < 500; ++pair) {
      const auto sides = spsa.sides(pair);
      EXPECT_NE(sides[0], sides[1]);
      for (const auto& side : sides) EXPECT_THAT(side[0], testing::AnyOf(0, 1, 2, 3));
    }
  }
}

TEST(Spsa, ChanceAloneRarelyLooksLikeAMove) {
  int moved = 0;
  for (int seed = 0; seed < 400; ++seed) {
    Spsa spsa(kTwoParameters, 200, std::to_string(seed));
    Random random(seed);
    for (int pair = 0; pair < 200; ++pair)
      spsa.update({.number = pair, .lead = random.below(5) - 2});
    const TunePoint point = spsa.point();
    moved += is_beyond_noise(kTwoParameters[0], point.values[0], point.noise[0]) ? 1 : 0;
  }
  EXPECT_NEAR(moved, 20, 12);
}

TEST(Spsa, RecoversMostOfTheEloOnOffer) {
  EXPECT_GE(simulation::TunableBot(2).share_recovered(20'000, 1), 0.8);
  EXPECT_GE(simulation::TunableBot(10).share_recovered(100'000, 1), 0.8);
}

}  // namespace
}  // namespace congkak::arena
