#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/state.hpp"

namespace congkak {

struct HandfulTable;

/// Plays some hundreds of ordinary turns together, one handful of each at a time. Alone, a turn
/// costs a mispredicted branch when its relays end; here the finished ones leave a list that is
/// compacted without branches.
class TurnBatch {
 public:
  using Cells = std::array<std::uint8_t, 16>;

  /// An ordinary turn with up to 7 holes a row, none burnt, and `lap=no`.
  static bool supports(const State& state);

  /// For positions that differ from `like`, which is supported, only in their cells and chooser.
  explicit TurnBatch(const State& like);

  /// Empties the batch, for positions under the same rules as before.
  void reset(const State& like) {
    like_ = like;
    size_ = 0;
  }
  bool has_room() const { return size_ + kMostHoles < kCapacity; }
  /// Adds a turn for each legal hole.
  void add_choices(const Cells& cells, Seat chooser);
  void play();

  int size() const { return size_; }
  /// Whether both rows hold seeds after turn `index`, so that `cells` and `chooser` say it all.
  bool is_ordinary(int index) const { return ordinary_[index]; }
  const Cells& cells(int index) const { return cells_[index]; }
  Seat chooser(int index) const { return choosers_[index]; }
  /// What State::play gives for turn `index`.
  State state(int index) const;

 private:
  static constexpr int kMostHoles = 7;
  static constexpr int kCapacity = 512;

  void sow();
  void land();

  State like_;
  const HandfulTable* table_;
  int size_ = 0;
  alignas(16) std::array<Cells, kCapacity> cells_{};
  /// Seeds in hand times 32, plus the slot that they came from: the seat times 16 plus the cell.
  std::array<std::uint16_t, kCapacity> handfuls_{};
  std::array<std::uint16_t, kCapacity> sowing_{};
  std::array<Seat, kCapacity> choosers_{};
  std::array<bool, kCapacity> ordinary_{};
};

}  // namespace congkak
