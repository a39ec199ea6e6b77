#include <map>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "engine/search/judge.hpp"
#include "engine/search/plan.hpp"
#include "tests/search/exhaustive.hpp"
#include "tests/support/places.hpp"

namespace congkak::search {
namespace {

using test::Exhaustive;
using test::for_small_states;
using test::state_after;

constexpr std::size_t kMebibyte = 1U << 20U;
constexpr double kClose = 1e-7;

/// A solver with all that it needs.
struct Desk {
  explicit Desk(Goal goal = Goal::win, std::uint64_t nodes = kNoNodeLimit)
      : budget(Limits{nodes}), solver(knowledge, goal, budget) {}

  Knowledge knowledge{4 * kMebibyte};
  Budget budget;
  Solver solver;
};

void expect_within(const Bounds& bounds, double value) {
  EXPECT_LE(bounds.lower, value + kClose);
  EXPECT_GE(bounds.upper, value - kClose);
}

TEST(Solver, ReproducesThePublishedSolutions) {
  const auto solved =
      nlohmann::json::parse(test::contents(test::source_file("tests/vectors/solved.json")));
  ASSERT_EQ(solved.size(), 6U);
  for (const auto& known : solved) {
    SCOPED_TRACE(known.dump());
    Desk desk(Goal::win, 3'000'000);
    const State state = state_after(known["moves"], known["rules"]);
    const Solution solution = solve(state, desk.solver);
    ASSERT_TRUE(solution.complete());
    EXPECT_EQ(solution.value().lower, known["value"].get<double>());
    std::size_t index = 0;
    for (const auto& row : known.value("matrix", nlohmann::json::array())) {
      for (const double entry : row)
        EXPECT_NEAR(solution.options.at(index++).value.lower, entry, 1e-4);
    }
    if (!known.contains("strategy")) continue;
    for (const Seat seat : kSeats) {
      const Plan plan = Plan::mixed(state.legal(seat), solution.strategy(seat).value(), {});
      for (int hole = 1; hole <= state.rules.holes; ++hole) {
        EXPECT_NEAR(plan.holes[hole - 1], known["strategy"].value(std::to_string(hole), 0.0), 1e-4);
      }
    }
  }
}

TEST(Solver, AgreesWithExhaustiveSearchUnderAllOptions) {
  // One table for all rules and goals, and so small that entries are lost all the time.
  Knowledge knowledge(4096);
  std::array<int, 3> phases{};
  for_small_states(400, [&](const State& state, Goal goal, Exhaustive& exhaustive) {
    Budget budget;
    Solver solver(knowledge, goal, budget);
    const Solution solution = solve(state, solver);
    ASSERT_TRUE(solution.complete());
    for (const auto& [step, value] : solution.options) {
      EXPECT_NEAR(value.lower, exhaustive.value(after(state, step)), kClose) << to_string(step);
    }
    EXPECT_NEAR(solution.value().lower, exhaustive.value(state), kClose);
    const Bounds norths = solver.value(state, Seat::north);
    EXPECT_TRUE(norths.exact());
    EXPECT_NEAR(norths.lower, -exhaustive.value(state), kClose);
    ++phases[static_cast<std::size_t>(state.phase())];
  });
  EXPECT_GT(std::ranges::min(phases), 30);
}

TEST(Solver, CutShortAtAnyPointGivesTrueBounds) {
  Knowledge knowledge(kMebibyte);
  Random random(1);
  int open = 0;
  for_small_states(200, [&](const State& state, Goal goal, Exhaustive& exhaustive) {
    const auto nodes = static_cast<std::uint64_t>(random.below(25));
    Budget budget(Limits{nodes});
    Solver solver(knowledge, goal, budget);
    const Bounds bounds = solver.value(state, Seat::south);
    expect_within(bounds, exhaustive.value(state));
    EXPECT_LE(budget.nodes(), nodes);
    open += bounds.exact() ? 0 : 1;
  });
  EXPECT_GT(open, 100);
}

TEST(Solver, SolvesWholeSmallGamesLikeExhaustiveSearch) {
  for (const char* rules :
       {"holes=3,seeds=2", "holes=2,seeds=5,lap=yes", "holes=5,seeds=1,end=side_empty",
        "kalah,holes=3,seeds=3", "kalah,capture=always,holes=4,seeds=1",
        "holes=3,seeds=2,relay=no,end=mover_empty"}) {
    for (const Goal goal : {Goal::win, Goal::seeds}) {
      Desk desk(goal);
      Exhaustive exhaustive(goal);
      const State start = state_after("", rules);
      for (const auto& [step, value] : solve(start, desk.solver).options) {
        EXPECT_NEAR(value.lower, exhaustive.value(after(start, step)), kClose) << rules;
      }
    }
  }
}

TEST(Solver, SeveralThreadsProveWhatOneDoes) {
  for (const auto& [steps, rules, goal] :
       {std::tuple("", "standard", Goal::win), std::tuple("1+2", "holes=4,seeds=3", Goal::seeds)}) {
    Desk desk(goal);
    Knowledge shared(kMebibyte);
    const State state = state_after(steps, rules);
    const Solution alone = solve(state, desk.solver);
    const Solution together = solve(state, shared, {.goal = goal, .threads = 8});
    ASSERT_TRUE(together.complete());
    for (std::size_t i = 0; i < alone.options.size(); ++i) {
      EXPECT_NEAR(together.options[i].value.lower, alone.options[i].value.lower, kClose);
    }
  }
}

TEST(Solver, ThreadsStopAtANodeLimitADeadlineOrOnRequest) {
  Knowledge knowledge(kMebibyte);
  const State hard = state_after("", "holes=10,seeds=4");
  const Solution counted = solve(hard, knowledge, {Goal::seeds, {.nodes = 5000}, 3});
  EXPECT_EQ(counted.nodes, 5000U);
  EXPECT_FALSE(counted.complete());
  EXPECT_FALSE(solve(hard, knowledge, {Goal::seeds, {.deadline = Clock::now()}, 2}).complete());
  const auto stop = [](const Solution& /*so_far*/) { return false; };
  EXPECT_FALSE(solve(hard, knowledge, {Goal::seeds, {}, 2, stop}).complete());
}

TEST(Plan, SecuresTheValueAgainstEveryReply) {
  Knowledge knowledge(kMebibyte);
  for_small_states(150, [&](const State& state, Goal goal, Exhaustive& exhaustive) {
    for (const Seat seat : kSeats) {
      if (!state.to_choose(seat)) continue;
      Budget budget;
      Solver solver(knowledge, goal, budget);
      const double value = sign_of(seat) * exhaustive.value(state);
      const auto plan = proved_plan(state, seat, solver);
      ASSERT_EQ(plan.has_value(), value > solver.worst(state, seat) + kClose);
      if (!plan) continue;
      std::map<int, double> against;
      for_each_step(state, [&](Step step) {
        against[step.hole(opponent(seat))] +=
            plan->holes[step.hole(seat) - 1] * sign_of(seat) * exhaustive.value(after(state, step));
      });
      for (const auto& [reply, earned] : against) EXPECT_GT(earned, value - kClose) << reply;
    }
  });
}

TEST(Plan, OfDrawingHolesTakesTheOneWithMostLosingReplies) {
  Knowledge knowledge(kMebibyte);
  int with_a_difference = 0;
  for_small_states(600, [&](State state, Goal goal, Exhaustive& margins) {
    if (goal != Goal::seeds || state.phase() != Phase::turn) return;
    // Seeds added to the loser's home make it a draw.
    const auto margin = static_cast<int>(margins.value(state));
    state.cells[state.home_cell(margin > 0 ? Seat::north : Seat::south)] +=
        static_cast<std::uint8_t>(std::abs(margin));
    Exhaustive exhaustive(Goal::win);
    const Seat seat = state.chooser();
    std::map<int, double> room;
    for (const int hole : state.legal(seat)) {
      const State next = after(state, hole);
      if (exhaustive.value(next) != 0) continue;
      if (next.turn != turn_of(opponent(seat))) return;
      for (const int reply : next.legal(opponent(seat))) {
        room[hole] += sign_of(seat) * exhaustive.value(after(next, reply)) /
                      next.legal(opponent(seat)).size();
      }
    }
    Budget budget;
    Solver solver(knowledge, Goal::win, budget);
    Random random;
    const auto plan = proved_plan(state, seat, solver);
    if (!plan) return;
    const double chosen = room.at(plan->draw(random));
    for (const auto& [hole, gain] : room) {
      EXPECT_GT(chosen, gain - kClose) << hole;
      with_a_difference += chosen > gain + kClose ? 1 : 0;
    }
  });
  EXPECT_GT(with_a_difference, 0);
}

TEST(Judge, MarksExactlyTheChoicesThatLoseValue) {
  Knowledge knowledge(kMebibyte);
  int mistakes = 0;
  for_small_states(150, [&](const State& state, Goal goal, Exhaustive& exhaustive) {
    if (state.turn == Turn::both) return;
    const Seat seat = state.chooser();
    for (const int hole : state.legal(seat)) {
      Budget budget;
      Solver solver(knowledge, goal, budget);
      const Judgement judgement = judge(state, seat, hole, solver);
      const double chosen = exhaustive.value(after(state, hole));
      ASSERT_NE(judgement.kind, Judgement::Kind::unknown);
      ASSERT_EQ(judgement.kind == Judgement::Kind::mistake,
                std::abs(chosen - exhaustive.value(state)) > kClose);
      if (judgement.kind != Judgement::Kind::mistake) continue;
      ++mistakes;
      EXPECT_NEAR(judgement.after.value(), sign_of(seat) * chosen, kClose);
      EXPECT_NEAR(exhaustive.value(after(state, judgement.better_hole)), exhaustive.value(state),
                  kClose);
    }
  });
  EXPECT_GT(mistakes, 100);
}

TEST(Judge, MeasuresABlindChoiceAgainstTheEquilibrium) {
  Desk desk;
  const State third = state_after("1+1 2+2");
  for (const int hole : {2, 3, 7}) {
    EXPECT_EQ(judge(third, Seat::north, hole, desk.solver).kind, Judgement::Kind::kept);
  }
  // Hole 4 loses to 2 and 3, and beats 7.
  const Judgement fourth = judge(third, Seat::north, 4, desk.solver);
  EXPECT_EQ(fourth.kind, Judgement::Kind::mistake);
  EXPECT_NEAR(fourth.after.value(), -1.0 / 3, kClose);
  EXPECT_EQ(judge(State(), Seat::south, 7, desk.solver).better_hole, 1);
}

TEST(Judge, DoesNotGuess) {
  Desk starved(Goal::win, 3);
  EXPECT_EQ(judge(State(), Seat::south, 2, starved.solver).kind, Judgement::Kind::unknown);
  Desk desk;
  EXPECT_EQ(judge(state_after("", "rounds=2"), Seat::south, 2, desk.solver).kind,
            Judgement::Kind::unknown);
}

}  // namespace
}  // namespace congkak::search
