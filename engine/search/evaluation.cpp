#include "engine/search/evaluation.hpp"

#include <algorithm>
#include <cmath>

namespace congkak::search {
namespace {

/// The most that the tempo or the rows add, in seeds, so that no weights can outweigh a win.
constexpr int kMostBonus = 300;

double score_of(double seeds) { return std::clamp<double>(seeds, -kMostBonus, kMostBonus) * kSeed; }

}  // namespace

bool is_open_game(Rules rules) {
  static const Rules kOpen = preset_rules("open");
  rules.rounds = kOpen.rounds;
  return rules == kOpen;
}

Weights usual_weights(const Rules& rules) {
  if (!is_open_game(rules)) return {};
  return {
      .tempo = -1, .row = 0.02, .mobility = 0.1, .again = 0.3, .safe = 0.13, .initiative = 0.16};
}

void Evaluation::prepare(const Weights& weights, int holes) {
  if (weights == weights_ && holes == holes_) return;
  weights_ = weights;
  holes_ = holes;
  tempo_ = static_cast<int>(std::lround(score_of(weights.tempo)));
  worths_.clear();
  if (weights == Weights{.tempo = weights.tempo}) return;

  for (int hole = 1; hole <= holes; ++hole) {
    HoleWorth& worth = worths_.emplace_back();
    for (int seeds = 1; seeds < 256; ++seeds) {
      const int past_home = hole + seeds - (holes + 1);
      const double safe = past_home <= 0 ? score_of(weights.safe) * seeds * hole : 0;
      const double again = past_home == 0 ? score_of(weights.again) : 0;
      const double to_owner = score_of(weights.row) * seeds + score_of(weights.mobility) + safe;
      const double to_chooser = score_of(weights.initiative) * seeds;
      worth.mine[seeds] = static_cast<float>(to_chooser + to_owner + again);
      worth.theirs[seeds] = static_cast<float>(to_chooser - to_owner);
    }
  }
}

[[gnu::noinline]] int Evaluation::weigh(const State& state) const {
  const std::uint8_t* mine = &state.cells[state.cell_of(state.chooser(), 1)];
  const std::uint8_t* theirs = &state.cells[state.cell_of(opponent(state.chooser()), 1)];
  float sum = 0;
  for (const HoleWorth& worth : worths_) sum += worth.mine[*mine++] + worth.theirs[*theirs++];
  // The cast rounds down, since the offset makes the sum positive. std::lround would be a call.
  constexpr int kOffset = kMostBonus * kSeed;
  constexpr float kLimit = kOffset;
  return static_cast<int>(std::clamp(sum, -kLimit, kLimit) + (kLimit + 0.5F)) - kOffset;
}

}  // namespace congkak::search
