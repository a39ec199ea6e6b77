#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <cstdint>

#include "engine/rules/cells.hpp"
#include "engine/rules/rounds.hpp"

namespace congkak {

/// Whether a TurnTable can play this state: an ordinary turn without burnt holes.
constexpr bool has_turn_table(const State& state) {
  return state.phase() == Phase::turn && state.burnt == PerSeat<std::uint8_t>{};
}

/// A bit for each cell of a player's holes.
constexpr unsigned row_bits(const State& state, Seat seat) {
  return ((1U << state.rules.holes) - 1) << state.cell_of(seat, 1);
}

/// An ordinary turn, from its choice to its outcome.
template <int kBytes>
struct Move {
  Cells<kBytes> cells;
  /// Always 1. Read instead of the home's count when a last seed falls there, so that a home ends
  /// the relays by the same test as an empty hole.
  std::uint8_t lone_seed = 1;
  /// After TurnTable::land: who chooses next, after any pass.
  Seat chooser = Seat::south;
  /// After TurnTable::land: a bit for each cell to choose from, and none if the round is over.
  std::uint32_t choices = 0;
  std::uint32_t handful = 0;  ///< The TurnTable index of the next handful to sow.

  /// A finished move whose outcome is `state`.
  static Move to(const State& state) {
    Move move{Cells<kBytes>::of(state)};
    move.chooser = state.chooser();
    move.choices = move.cells.stocked() & row_bits(state, move.chooser);
    return move;
  }
  /// Puts the outcome into `state`, which is any ordinary turn of the same round.
  void store(State& state) const {
    cells.store(state);
    state.turn = turn_of(chooser);
    if (choices == 0) settle_with_empty_row(state);
  }
};

/// Lookup tables that hold every handful and capture of an ordinary turn as a vector to add to the
/// board, so that the only branch in a turn is the one that ends its relays. The tables are built
/// on first use and shared; this object only points to them, so a local copy fits in registers.
template <int kBytes>
class TurnTable {
 public:
  explicit TurnTable(const Rules& rules);

  /// The index of the handful lifted from `cell`. Sowing a handful of no seeds has no effect.
  static constexpr std::uint32_t lifted(Seat seat, unsigned cell, unsigned seeds) {
    return (seeds ^ static_cast<unsigned>(seeds < 2)) * kHands + hand_of(seat, cell);
  }

  /// Sows one handful, and returns a number above 1 if it relays. Does nothing to a finished move.
  unsigned sow(Move<kBytes>& move) const {
    const std::size_t handful = move.handful;
    const Last& last = lasts_[handful];
    move.cells.add(sowings_[handful]);
    const unsigned seeds = reinterpret_cast<const std::uint8_t*>(&move)[last.byte];
    move.handful = seeds * kHands + last.hand;
    return seeds;
  }

  /// After the last handful: takes the capture, if any, and says who is next.
  void land(Move<kBytes>& move) const { finish(move, move.handful - kHands, true); }

  /// Whether the rules have relays. If not, use `play_handful` instead of `sow` and `land`.
  bool relays() const { return relays_; }
  /// A whole turn under `relay=no`. The handful must hold seeds.
  void play_handful(Move<kBytes>& move) const {
    const Last last = lasts_[move.handful];
    move.cells.add(sowings_[move.handful]);
    finish(move, last.hand, reinterpret_cast<const std::uint8_t*>(&move)[last.byte] == 1);
  }

 private:
  void finish(Move<kBytes>& move, unsigned hand, bool hole_was_empty) const {
    const Landing& landing = landings_[hand % kHands];
    const unsigned capture = move.cells.at[landing.facing] * kHands + hand;
    // A mask, because a branch here would often be mispredicted.
    const unsigned wanted = 0U - static_cast<unsigned>(hole_was_empty);
    move.cells.add(captures_[(capture & wanted) | (kNoCapture & ~wanted)]);
    const unsigned stocked = move.cells.stocked();
    move.chooser = landing.due;
    move.choices = stocked & landing.due_row;
    const unsigned other = stocked & landing.other_row;
    if (move.choices == 0 && end_ == RoundEnd::board_empty) {
      move.chooser = opponent(landing.due);
      move.choices = other;
    } else if (other == 0 && end_ == RoundEnd::side_empty) {
      move.choices = 0;
    }
  }

  // A handful's index is row * kHands + hand. The row is the number of seeds, with one exception:
  // a lone seed never relays, so row 1 means that the turn has ended, and a chosen lone seed uses
  // row 0. The hand encodes the seat, the lifted cell and, with `lap=yes`, whether it passed home.
  static constexpr unsigned kHands = 2 * kBytes;
  static constexpr unsigned kLapped = 256 * kHands;
  /// An index of `captures_` that changes nothing: the last cell is never one of south's holes.
  static constexpr unsigned kNoCapture = kBytes - 1;
  static constexpr unsigned hand_of(Seat seat, unsigned cell) {
    return static_cast<unsigned>(seat) * kBytes + cell;
  }

  /// Where the last seed of a handful falls.
  struct Last {
    std::uint32_t hand = 0;
    std::uint32_t byte = 0;  ///< The offset in a Move of the count that decides a relay.
  };
  struct Landing {
    std::uint32_t due_row = 0;
    std::uint32_t other_row = 0;
    std::uint32_t facing = 0;
    Seat due = Seat::south;
  };
  struct Contents;

  const Cells<kBytes>* sowings_;   ///< By handful; the lift is included.
  const Last* lasts_;              ///< By handful.
  const Cells<kBytes>* captures_;  ///< By facing seeds * kHands + hand.
  const Landing* landings_;
  RoundEnd end_;
  bool relays_;
};

}  // namespace congkak
