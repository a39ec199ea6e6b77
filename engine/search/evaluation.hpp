#pragma once

#include <array>
#include <vector>

#include "engine/rules/state.hpp"

namespace congkak::search {

/// Scores are in sixteenths of a seed, since a blind choice is worth a fraction.
inline constexpr int kSeed = 16;

/// What a position at the search's horizon is worth besides the lead in the homes, in seeds.
struct Weights {
  double tempo = 3;     ///< For being the one who chooses next.
  double row = 0;       ///< For each seed more in one's own row than in the other.
  double mobility = 0;  ///< For each hole more that is not empty.
  double again = 0;     ///< For each hole of the next chooser whose last seed falls in the home.
  /// For each seed in a hole that does not sow into the other row, times the hole's number.
  double safe = 0;
  double initiative = 0;  ///< To the next chooser, for each seed that is not yet home.

  bool operator==(const Weights&) const = default;
};

/// Whether these are the rules of the preset `open`, with any number of rounds.
bool is_open_game(Rules rules);

/// The weights for a bot that is given none.
Weights usual_weights(const Rules& rules);

/// Applies Weights, with one look-up for each hole.
class Evaluation {
 public:
  /// Costs nothing if the arguments are those of the last call.
  void prepare(const Weights& weights, int holes);
  /// What an ordinary turn is worth to its chooser besides the lead, as a score.
  int bonus(const State& state) const { return worths_.empty() ? tempo_ : tempo_ + weigh(state); }

 private:
  /// What a hole is worth to the chooser, by its number of seeds.
  struct HoleWorth {
    std::array<float, 256> mine{};
    std::array<float, 256> theirs{};
  };

  int weigh(const State& state) const;

  Weights weights_;
  int holes_ = 0;
  int tempo_ = 0;
  std::vector<HoleWorth> worths_;  ///< Empty if only the tempo counts, which saves time.
};

}  // namespace congkak::search
