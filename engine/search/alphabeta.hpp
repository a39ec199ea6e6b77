#pragma once

#include <cstdint>
#include <optional>

#include "engine/rules/successors.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/matrix_game.hpp"
#include "engine/search/position.hpp"
#include "engine/search/zeroed_array.hpp"

namespace congkak::search {

/// The result of a heuristic search.
struct Advice {
  int hole = 0;
  int depth = 0;  ///< Of the deepest search that finished, in steps.
  int score = 0;  ///< The expected lead in seeds, plus or minus kWinScore in a decided game.
};

inline constexpr int kWinScore = 1000;
inline constexpr int kMaxDepth = 200;

/// What a position at the search's horizon is worth besides the lead in the homes, in seeds.
struct Weights {
  double tempo = 3;     ///< For being the one who chooses next.
  double row = 0;       ///< For each seed more in one's own row than in the other.
  double mobility = 0;  ///< For each hole more that is not empty.
  double again = 0;     ///< For each hole of the next chooser whose last seed falls in the home.
};

/// Alpha-beta with iterative deepening, scored by the lead in seeds. A blind choice is solved as a
/// matrix game. No search depends on an earlier one.
class AlphaBeta {
 public:
  AlphaBeta() { set_weights({}); }

  /// Picks one of `candidates`, which are legal. `random` breaks ties and draws blind choices.
  Advice advise(const State& state, Seat seat, HoleSet candidates, Goal goal, int max_depth,
                Budget& budget, Random& random);
  /// For the searches from now on.
  void set_weights(const Weights& weights);

 private:
  struct Entry {
    std::uint64_t key;
    std::int16_t lower;
    std::int16_t upper;
    std::uint16_t generation;
    std::uint8_t depth;
    std::uint8_t hole;
  };
  struct Scored {
    int hole = 0;
    int score = 0;
  };

  std::optional<Scored> root_choice(const State& state, HoleList& holes, int depth);
  std::optional<Scored> root_blind(const State& state, Seat seat, const HoleList& holes, int depth,
                                   Random& random);
  Matrix payoffs(const State& state, Seat seat, const HoleList& holes, int depth);
  /// The score of `state` for `seat`, exact if it is between `alpha` and `beta`.
  int score(const State& state, Seat seat, int depth, int alpha, int beta);
  /// What the rows add to the score of the next chooser.
  int weigh_rows(const State& state) const;
  int search_node(const State& state, int depth, int alpha, int beta);
  Scored best_choice(const State& state, int depth, int alpha, int beta, int first_hole);

  ZeroedArray<Entry> table_{std::size_t{1} << 18U};
  std::uint16_t generation_ = 0;  ///< Entries of another generation count as empty.
  Sower sower_;
  Weights weights_;
  int tempo_ = 0;
  bool weighs_rows_ = false;  ///< That takes time, so it is left out if it would add nothing.
  Budget* budget_ = nullptr;
  Goal goal_ = Goal::win;
  int total_seeds_ = 0;
  std::uint64_t horizon_hits_ = 0;  ///< Counts scores cut off by depth; none means an exact search.
};

}  // namespace congkak::search
