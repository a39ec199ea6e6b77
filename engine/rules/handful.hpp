#pragma once

// Internal to the engine. A bot should include <congkak/rules.hpp>.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/rules/cells.hpp"

/// Sows a handful (the seeds lifted from one hole) with one vector add. The compiler's vector
/// extensions become SSE2, NEON or plain words as the target allows.
namespace congkak {

/// A byte for each cell, in one vector (up to 7 holes a row) or two.
template <int kVectors>
class Lanes {
 public:
  static Lanes of(const State& state) {
    Lanes lanes;
    std::memcpy(lanes.vectors_, state.cells.data(), kStateBytes);
    return lanes;
  }
  void store(State& state) const { std::memcpy(state.cells.data(), vectors_, kStateBytes); }

  /// All bits set, which is minus one, in the cells before `cell`.
  static Lanes before(int cell) {
    Lanes lanes;
    for (int i = 0; i < kVectors; ++i) {
      std::memcpy(&lanes.vectors_[i], &kEdge[kEdge.size() / 2 - cell + 16 * i], 16);
    }
    return lanes;
  }
  static Lanes between(int first, int end) { return before(end) - before(first); }
  static Lanes filled(int value) {
    Lanes lanes;
    for (Vector& vector : lanes.vectors_) vector += static_cast<std::uint8_t>(value);
    return lanes;
  }

  Lanes operator+(Lanes other) const {
    for (int i = 0; i < kVectors; ++i) other.vectors_[i] += vectors_[i];
    return other;
  }
  Lanes operator-(Lanes other) const {
    for (int i = 0; i < kVectors; ++i) other.vectors_[i] = vectors_[i] - other.vectors_[i];
    return other;
  }
  Lanes operator&(Lanes other) const {
    for (int i = 0; i < kVectors; ++i) other.vectors_[i] &= vectors_[i];
    return other;
  }
  Lanes without(int cell) const { return *this - (*this & between(cell, cell + 1)); }

  bool any() const {
    Vector all = vectors_[0];
    for (int i = 1; i < kVectors; ++i) all |= vectors_[i];
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(all);
    return (words[0] | words[1]) != 0;
  }

 private:
  using Vector = std::uint8_t __attribute__((vector_size(16)));

  static constexpr std::size_t kStateBytes = kVectors == 1 ? 16 : sizeof(State::cells);
  alignas(64) static constexpr std::array<std::uint8_t, 64> kEdge = [] {
    std::array<std::uint8_t, 64> edge{};
    for (std::size_t i = 0; i < edge.size() / 2; ++i) edge[i] = 0xFF;
    return edge;
  }();

  Vector vectors_[kVectors]{};
};

/// The cells that one player sows into, numbered as places 0, 1, ... in the order of State::cells.
/// They form one contiguous range on each side, since burnt holes are the first of their row.
template <int kVectors>
class Route {
 public:
  using Board = Lanes<kVectors>;

  Route(const State& state, Seat seat)
      : south_shift_(state.burnt.south),
        north_shift_(state.burnt.south + state.burnt.north + static_cast<int>(seat)),
        south_places_(state.rules.holes + 1 - state.burnt.south - static_cast<int>(seat)),
        places_(2 * state.rules.holes + 1 - state.burnt.south - state.burnt.north),
        sown_(Board::between(south_shift_, south_shift_ + south_places_) +
              Board::between(north_shift_ + south_places_, north_shift_ + places_)) {}

  int cell_at(int place) const {
    return place + (place < south_places_ ? south_shift_ : north_shift_);
  }
  int place_of(int cell) const {
    return cell - (cell < south_shift_ + south_places_ ? south_shift_ : north_shift_);
  }

  /// Sows `seeds`, at least one, from `place` on, and returns the place of the last. `place` may be
  /// one past the end. Leaves in `state` the board before the last lap, so that a caller can read
  /// what the last cell held without waiting for the add.
  int sow(State& state, Board& board, int place, int seeds) const {
    for (; seeds > places_; seeds -= places_) board = board - sown_;
    board.store(state);
    const int beyond = place + seeds - 1;
    const int wrapped = -static_cast<int>(beyond >= places_);
    const int last = beyond - (places_ & wrapped);
    const Board handful = Board::before(cell_at(place)) - Board::before(cell_at(last) + 1) -
                          Board::before(32 & wrapped);
    board = board + (handful & sown_);
    return last;
  }

  /// Sows and relays until a last seed falls in `home` or an empty hole, and returns that cell.
  int relay(State& state, Board& board, int place, int seeds, int home) const {
    while (true) {
      const int last = sow(state, board, place, seeds);
      const int cell = cell_at(last);
      // A home counts as empty here, so that both exits share one unpredictable branch.
      const int held = state.cells[cell] & -static_cast<int>(cell != home);
      if (held == 0) return cell;
      board = board.without(cell);
      seeds = held + 1;
      place = last + 1;
    }
  }

 private:
  int south_shift_;
  int north_shift_;
  int south_places_;
  int places_;
  Board sown_;
};

}  // namespace congkak
