#include <cstdlib>
#include <functional>
#include <memory>
#include <new>

#include <gtest/gtest.h>

#include "engine/rules/notation.hpp"
#include "engine/rules/successors.hpp"
#include "engine/rules/trace.hpp"
#include "engine/rules/turn_batch.hpp"
#include "tests/engine/plain_game.hpp"
#include "tests/engine/random_rules.hpp"

namespace congkak {
namespace {

thread_local long allocations = 0;

using GameCheck = std::function<void(const Rules&, const std::vector<Step>&)>;

/// Random games, without their passes, under random rules. Small boards meet the rare cases.
void for_random_games(int games, const GameCheck& check) {
  Random random(2026);
  for (int game = 0; game < games && !testing::Test::HasFailure(); ++game) {
    const Rules rules = game % 4 == 0 ? test::random_rules(random, kMaxHoles, 12, 3)
                                      : test::random_rules(random, 5, 4, 3);
    std::vector<Step> steps;
    for (State state(rules); !state.over(); state.play(steps.back())) {
      ASSERT_LT(steps.size(), 10'000U) << "a game does not end under " << to_string(rules);
      steps.push_back(random.step(state));
    }
    SCOPED_TRACE(to_string(rules) + ": " + to_string(steps));
    check(rules, steps);
  }
}

State as_state(const test::PlainGame& plain) {
  State state(plain.rules);
  state.round = static_cast<std::uint8_t>(plain.round);
  state.turn = Turn::over;
  for (const Seat seat : kSeats) {
    const auto& player = plain.players[static_cast<std::size_t>(seat)];
    std::copy(player.row.begin() + 1, player.row.end(), &state.cells[state.cell_of(seat, 1)]);
    state.burnt[seat] = static_cast<std::uint8_t>(player.burnt);
    if (player.chooses) state.turn = state.over() ? turn_of(seat) : Turn::both;
    if (player.hand == 0) continue;
    const auto [side, hole] = plain.next_cell(static_cast<int>(seat));
    state.hand = {static_cast<std::uint8_t>(player.hand),
                  static_cast<std::uint8_t>(state.cell_of(static_cast<Seat>(side), hole)),
                  player.lapped && plain.rules.lap};
  }
  return state;
}

TEST(EveryGame, EndsWithAllItsSeedsAtHome) {
  for_random_games(2000, [](const Rules& rules, const std::vector<Step>& steps) {
    State state(rules);
    for (const Step step : steps) {
      state.play(step);
      ASSERT_EQ(state.total_seeds(), 2 * rules.holes * rules.seeds);
    }
    EXPECT_EQ(state.home(Seat::south) + state.home(Seat::north), 2 * rules.holes * rules.seeds);
  });
}

TEST(EveryGame, AgreesWithThePlainRules) {
  for_random_games(3000, [](const Rules& rules, const std::vector<Step>& steps) {
    State state(rules);
    test::PlainGame plain(rules);
    for (const Step step : steps) {
      const auto passer = state.play(step);
      plain.play({step.hole(Seat::south), step.hole(Seat::north)});
      ASSERT_TRUE(state == as_state(plain))
          << to_position(state) << " is not " << to_position(as_state(plain));
      ASSERT_EQ(passer ? static_cast<int>(*passer) : -1, plain.passed);
    }
    EXPECT_TRUE(plain.over);
  });
}

TEST(EveryGame, MirroredChoicesGiveTheMirroredGame) {
  for_random_games(1000, [](const Rules& rules, const std::vector<Step>& steps) {
    if (rules.opening == Opening::sequential) return;
    State state(rules);
    State mirror(rules);
    for (const Step step : steps) {
      const Step swapped = Step::blind(step.hole(Seat::north), step.hole(Seat::south));
      ASSERT_TRUE(mirror.is_legal(swapped));
      ASSERT_EQ(state.play(step).has_value(), mirror.play(swapped).has_value());
      ASSERT_EQ(state.hand.seeds, mirror.hand.seeds);
      for (int hole = 1; hole <= rules.holes + 1; ++hole) {
        ASSERT_EQ(state.seeds(Seat::south, hole), mirror.seeds(Seat::north, hole));
        ASSERT_EQ(state.seeds(Seat::north, hole), mirror.seeds(Seat::south, hole));
      }
    }
    EXPECT_TRUE(mirror.over());
  });
}

TEST(EveryGame, RoundTripsThroughItsNotationAndItsPositions) {
  for_random_games(500, [](const Rules& rules, const std::vector<Step>& steps) {
    EXPECT_TRUE(parse_rules(to_string(rules)) == rules);
    Game game{State(rules), {}};
    for (const Step step : steps) {
      game.play(step);
      if (game.state.phase() == Phase::race || game.state.round > 1) continue;
      ASSERT_TRUE(parse_position(rules, to_position(game.state)) == game.state);
    }
    const Game again = replay(State(rules), parse_steps(to_string(game.log)));
    EXPECT_TRUE(again.state == game.state);
    EXPECT_EQ(again.log, game.log);
  });
}

TEST(EveryStep, TracedTickByTickEndsWherePlayDoes) {
  for_random_games(1000, [](const Rules& rules, const std::vector<Step>& steps) {
    State state(rules);
    for (const Step step : steps) {
      const std::vector<Frame> frames = trace_step(state, step);
      state.play(step);
      ASSERT_EQ(frames.back().moment, Moment::settled);
      ASSERT_TRUE(frames.back().board == state);
    }
  });
}

TEST(EveryStep, WithHandfulsOfManyLapsEndsWhereTheTraceDoes) {
  Random random(7);
  for (int trial = 0; trial < 300; ++trial) {
    State state(test::random_rules(random, kMaxHoles, 1, 1));
    state.cells[state.cell_of(Seat::south, 1)] = static_cast<std::uint8_t>(1 + random.below(180));
    state.cells[state.cell_of(Seat::north, 2)] = static_cast<std::uint8_t>(1 + random.below(50));
    const Step step = state.turn == Turn::both ? Step::blind(1, 2) : Step::choice(Seat::south, 1);
    const State traced = trace_step(state, step).back().board;
    state.play(step);
    ASSERT_TRUE(traced == state) << trial;
  }
}

template <int kBytes>
std::vector<State> played_in_a_batch(const State& state) {
  const auto batch = std::make_unique<TurnBatch<kBytes>>(state.rules);
  batch->add_choices(Cells<kBytes>::of(state), state.chooser());
  batch->play();
  std::vector<State> states;
  for (const Move<kBytes>& move : batch->moves()) {
    move.store(states.emplace_back(state));
    if (move.choices != 0) {
      EXPECT_EQ(move.choices, Move<kBytes>::to(states.back()).choices);
    }
  }
  return states;
}

/// Returns how many of the choices were played from a table.
std::size_t expect_choices_end_where_play_does(const State& state, Sower& sower) {
  std::vector<State> expected;
  for_each_step(state, [&](Step step) { expected.emplace_back(state).play(step); });
  Successors successors;
  sower.play_choices(state, successors);
  std::vector<State> side_by_side;
  for (int i = 0; i < successors.size(); ++i) {
    EXPECT_EQ(successors.hole(i), state.legal(state.chooser())[i]);
    side_by_side.push_back(successors[i]);
  }
  EXPECT_TRUE(side_by_side == expected) << to_position(state);
  if (!has_turn_table(state)) return 0;
  const bool narrow = fits_one_vector(state.rules);
  EXPECT_TRUE((narrow ? played_in_a_batch<16>(state) : played_in_a_batch<32>(state)) == expected)
      << to_position(state);
  return expected.size();
}

TEST(EveryStep, PlayedWithOthersEndsWherePlayDoes) {
  for (const SowingMethod method : sowing_methods()) {
    SCOPED_TRACE(to_string(method));
    const SowingChoice choice(method);
    Sower sower;
    std::size_t compared = 0;
    for_random_games(400, [&](const Rules& rules, const std::vector<Step>& steps) {
      State state(rules);
      for (const Step step : steps) {
        if (state.turn != Turn::both) compared += expect_choices_end_where_play_does(state, sower);
        state.play(step);
      }
    });
    EXPECT_GT(compared, 5000U);
  }
}

TEST(EveryStep, WithManyLapsOfSeedsEndsWherePlayDoes) {
  Random random(5);
  Sower sower;
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    Rules rules = test::random_rules(random, kMaxHoles, 1, 1);
    rules.opening = Opening::sequential;
    State state(rules);
    const int cell = state.cell_of(kSeats[random.below(2)], 1 + random.below(rules.holes));
    state.cells[cell] += static_cast<std::uint8_t>(random.below(256 - state.total_seeds()));
    state.turn = turn_of(kSeats[random.below(2)]);
    SCOPED_TRACE(to_string(rules));
    expect_choices_end_where_play_does(state, sower);
  }
}

TEST(EveryStep, AllocatesNothing) {
#ifdef CONGKAK_SANITIZED
  GTEST_SKIP() << "the sanitizer has its own operator new";
#endif
  for_random_games(300, [](const Rules& rules, const std::vector<Step>& steps) {
    const long before = allocations;
    ASSERT_GT(before, 0);
    State state(rules);
    for (const Step step : steps) state.play(step);
    EXPECT_EQ(allocations, before);
  });
}

}  // namespace
}  // namespace congkak

#ifndef CONGKAK_SANITIZED
void* operator new(std::size_t size) {
  ++congkak::allocations;
  if (void* block = std::malloc(size == 0 ? 1 : size)) return block;
  throw std::bad_alloc();
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
#endif
