#pragma once

#include <cstdint>
#include <optional>

#include "engine/rules/successors.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/evaluation.hpp"
#include "engine/search/matrix_game.hpp"
#include "engine/search/position.hpp"
#include "engine/search/zeroed_array.hpp"

namespace congkak::search {

/// The result of a heuristic search.
struct Advice {
  int hole = 0;
  int depth = 0;  ///< Of the deepest search that finished.
  int score = 0;  ///< The expected lead in seeds, plus or minus kWinScore in a decided game.
};

inline constexpr int kWinScore = 1000;
inline constexpr int kMaxDepth = 200;

/// Alpha-beta with iterative deepening, scored by the lead in seeds. A blind choice is solved as a
/// matrix game. No search depends on an earlier one.
///
/// Under the preset `open` the search is selective: a step that ends the turn uses up two units of
/// depth, so that it follows chains of extra turns further, and unpromising steps get less depth.
class AlphaBeta {
 public:
  /// Picks one of `candidates`, which are legal. `random` breaks ties and draws blind choices.
  Advice advise(const State& state, Seat seat, HoleSet candidates, Goal goal, int max_depth,
                Budget& budget, Random& random);
  /// For the searches from now on, instead of `usual_weights`.
  void set_weights(const Weights& weights) { weights_ = weights; }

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
  /// The score of `state` for `seat`, without any search.
  int estimate(const State& state, Seat seat) const;
  int depth_after(const State& state, const State& next, int depth) const;
  /// Steps of a higher rank are searched first.
  int rank_of_step(const State& state, const State& next) const;
  Entry& entry_for(std::uint64_t key) { return table_[key & (table_.size() - 1)]; }
  int search_node(const State& state, int depth, int alpha, int beta);
  Scored best_choice(const State& state, int depth, int alpha, int beta, int first_hole);

  ZeroedArray<Entry> table_{std::size_t{1} << 18U};
  std::uint16_t generation_ = 0;  ///< Entries of another generation count as empty.
  Sower sower_;
  std::optional<Weights> weights_;
  Evaluation evaluation_;
  bool selective_ = false;
  Budget* budget_ = nullptr;
  Goal goal_ = Goal::win;
  int total_seeds_ = 0;
  std::uint64_t horizon_hits_ = 0;  ///< Counts scores cut off by depth; none means an exact search.
};

}  // namespace congkak::search
