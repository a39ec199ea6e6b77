// Whether the preset `open` is still fit for a championship: the solver cannot prove its openings,
// a longer search still wins, and the games are long. All limits are in nodes, so the figures are
// the same on every machine. The argument `proofs` or `games` runs only that part.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/search/alphabeta.hpp"
#include "engine/search/balanced.hpp"
#include "engine/search/solver.hpp"

namespace congkak::search {
namespace {

constexpr int kOpeningSteps = 4;  // as in configs/championship.yaml
constexpr int kProofs = 20;
constexpr int kLeastUnproved = 18;
constexpr std::uint64_t kProofNodes = 10'000'000;
constexpr int kPairs = 50;
constexpr std::uint64_t kWeakerNodes = 10'000;
constexpr int kLeastTurns = 10;

std::vector<State> balanced_starts(int count) {
  const Rules rules = preset_rules("open");
  BalancedOpenings openings(rules, kOpeningSteps, 1);
  std::vector<State> starts;
  for (int i = 0; i < count; ++i) {
    State& state = starts.emplace_back(rules);
    for (const Step step : openings.at(static_cast<std::uint64_t>(i))) state.play(step);
  }
  return starts;
}

bool report_proofs() {
  Knowledge knowledge(std::size_t{512} << 20U);
  knowledge.turns().prefer_huge_pages();
  int unproved = 0;
  fmt::print("Balanced openings (? is unproved):");
  for (const State& start : balanced_starts(kProofs)) {
    knowledge.clear();
    Budget budget(Limits{kProofNodes});
    const Bounds value = Solver(knowledge, Goal::win, budget).value(start, Seat::south);
    unproved += value.exact() ? 0 : 1;
    fmt::print(" {}", value.exact() ? fmt::format("{}", value.lower) : "?");
    std::fflush(stdout);
  }
  fmt::print("\n  {} of {} are unproved after {} positions (target: {})\n", unproved, kProofs,
             kProofNodes, kLeastUnproved);
  return unproved >= kLeastUnproved;
}

struct PlayedGame {
  double points = 0;  ///< Of the stronger bot.
  int turns = 0;      ///< Of the player who had fewer. Extra choices belong to the same turn.
};

PlayedGame play_game(State state, Seat stronger, AlphaBeta& search, Random& random) {
  PerSeat<int> turns;
  Turn previous = Turn::over;
  while (!state.over()) {
    if (state.phase() == Phase::turn && std::exchange(previous, state.turn) != state.turn)
      ++turns[state.chooser()];
    PerSeat<int> holes;
    for (const Seat seat : kSeats) {
      if (!state.to_choose(seat)) continue;
      Budget budget(Limits{seat == stronger ? 10 * kWeakerNodes : kWeakerNodes});
      holes[seat] =
          search.advise(state, seat, state.legal(seat), Goal::win, kMaxDepth, budget, random).hole;
    }
    state.play(Step::blind(holes.south, holes.north));
  }
  return {(std::clamp(lead(state, stronger), -1, 1) + 1) / 2.0, std::min(turns.south, turns.north)};
}

double elo_of(double score) { return 400 * std::log10(score / (1 - score)); }

bool report_games() {
  AlphaBeta search;
  Random random(1);
  std::vector<double> pairs;
  std::vector<int> turns;
  for (const State& start : balanced_starts(kPairs)) {
    double& score = pairs.emplace_back();
    for (const Seat stronger : kSeats) {
      const PlayedGame game = play_game(start, stronger, search, random);
      score += game.points / 2;
      turns.push_back(game.turns);
    }
  }
  // The two games of a pair share their opening, so the pair is the independent sample.
  const double mean = std::accumulate(pairs.begin(), pairs.end(), 0.0) / kPairs;
  double squares = 0;
  for (const double score : pairs) squares += (score - mean) * (score - mean);
  constexpr double kStudent95 = 2.01;  // for 49 degrees of freedom
  const double error = kStudent95 * std::sqrt(squares / (kPairs - 1) / kPairs);
  fmt::print("alphabeta with {} nodes against {}, {} games\n", 10 * kWeakerNodes, kWeakerNodes,
             2 * kPairs);
  fmt::print("  scores {:.1f}%: {:+.0f} Elo, 95% interval {:+.0f} to {:+.0f} (target: above 0)\n",
             100 * mean, elo_of(mean), elo_of(mean - error), elo_of(mean + error));

  std::ranges::sort(turns);
  const int median = turns[(turns.size() - 1) / 2];
  fmt::print("  each player has at least {} turns in the median game (target: {})\n", median,
             kLeastTurns);
  return mean - error > 0.5 && median >= kLeastTurns;
}

}  // namespace
}  // namespace congkak::search

int main(int argc, char** argv) {
  const std::string_view part = argc > 1 ? argv[1] : "";
  const bool proofs_hold = part == "games" || congkak::search::report_proofs();
  const bool games_hold = part == "proofs" || congkak::search::report_games();
  return proofs_hold && games_hold ? 0 : 1;
}
