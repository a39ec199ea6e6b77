#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/rules/rules.hpp"
#include "engine/rules/seat.hpp"
#include "engine/rules/step.hpp"

namespace congkak {

/// Who is to choose.
enum class Turn : std::uint8_t { south, north, both, over };

enum class Phase : std::uint8_t { blind, race, turn, over };

constexpr Turn turn_of(Seat seat) { return static_cast<Turn>(seat); }

/// Seeds on their way round the board.
struct Hand {
  std::uint8_t seeds = 0;
  std::uint8_t next = 0;  ///< The cell that gets the next seed.
  bool lapped = false;    ///< Has reached its home since the choice; kept only with `lap=yes`.

  bool operator==(const Hand&) const = default;
};

/// All there is to know between two steps: a small value that is cheap to copy. The
/// alignment pads it to 40 bytes, which take fewer instructions to copy than 37.
struct alignas(8) State {
  /// In sowing order: south's holes, south's home, north's holes, north's home, then zeros.
  std::array<std::uint8_t, 2 * kMaxHoles + 2> cells{};
  Rules rules;
  Turn turn = Turn::both;
  std::uint8_t round = 1;
  PerSeat<std::uint8_t> burnt;  ///< Holes 1 to this number are burnt.
  Hand hand;                    ///< In a race, the hand of the player who is not choosing.

  /// The start of a game.
  explicit State(const Rules& game_rules = {});

  /// Plays a legal step that is not a pass, and returns who had to pass after it, if anyone.
  std::optional<Seat> play(Step step);

  constexpr int cell_of(Seat seat, int hole) const {
    return static_cast<int>(seat) * (rules.holes + 1) + hole - 1;
  }
  constexpr int home_cell(Seat seat) const { return cell_of(seat, rules.holes + 1); }
  constexpr Seat owner_of(int cell) const {
    return cell <= rules.holes ? Seat::south : Seat::north;
  }
  /// A cell's number in its owner's row; a home is `holes + 1`.
  constexpr int hole_of(int cell) const { return cell - cell_of(owner_of(cell), 0); }
  constexpr int facing_cell(int cell) const { return 2 * rules.holes - cell; }

  constexpr int seeds(Seat seat, int hole) const { return cells[cell_of(seat, hole)]; }
  constexpr int home(Seat seat) const { return cells[home_cell(seat)]; }
  int seeds_in_row(Seat seat) const;
  /// Seeds in holes, homes and hand.
  int total_seeds() const;

  constexpr bool over() const { return turn == Turn::over; }
  constexpr bool to_choose(Seat seat) const { return turn == Turn::both || turn == turn_of(seat); }
  /// The one player who is to choose, in a race or an ordinary turn.
  constexpr Seat chooser() const { return turn == Turn::south ? Seat::south : Seat::north; }
  constexpr Phase phase() const {
    if (turn == Turn::over) return Phase::over;
    if (turn == Turn::both) return Phase::blind;
    return hand.seeds > 0 ? Phase::race : Phase::turn;
  }

  /// The holes of `seat` that hold seeds: its legal choices when it is to choose.
  constexpr HoleSet legal(Seat seat) const {
    unsigned bits = 0;
    for (int hole = 1; hole <= rules.holes; ++hole) {
      bits |= static_cast<unsigned>(seeds(seat, hole) > 0) << hole;
    }
    return HoleSet(bits);
  }
  bool is_legal(Step step) const;

  /// Who has the fuller home.
  std::optional<Seat> leader() const;

  bool operator==(const State&) const = default;
};

/// Calls `visit` with each legal step.
template <typename Visitor>
void for_each_step(const State& state, Visitor visit) {
  if (state.turn == Turn::both) {
    const HoleSet north_holes = state.legal(Seat::north);
    for (const int south : state.legal(Seat::south)) {
      for (const int north : north_holes) visit(Step::blind(south, north));
    }
  } else if (!state.over()) {
    for (const int hole : state.legal(state.chooser())) visit(Step::choice(state.chooser(), hole));
  }
}

}  // namespace congkak
