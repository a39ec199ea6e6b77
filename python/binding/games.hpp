#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "engine/rules/turn_batch.hpp"
#include "python/binding/opening_cache.hpp"

namespace congkak::python {

/// Many games that are stepped together. It knows nothing of Python. Arrays have a row for each
/// game, with south's part first.
class Games {
 public:
  Games(std::size_t count, const Rules& rules, Goal goal);

  std::span<const State> states() const { return states_; }

  /// Plays a step in each game, and starts those again that it ends. The hole of a seat that is not
  /// to choose is ignored. For an illegal hole it throws std::invalid_argument, and plays nothing.
  void step(const std::int64_t* holes, float* rewards, bool* done);

  /// Writes a byte for each hole: whether it may be chosen.
  void write_legal(std::uint8_t* legal) const;

 private:
  /// For each seat, bit N is set if it may choose hole N + 1.
  using Choices = std::array<std::uint16_t, 2>;
  /// For each seat its hole, or 0.
  using Holes = std::array<std::uint8_t, 2>;

  template <int kBytes>
  using Batch = std::unique_ptr<TurnBatch<kBytes>>;

  void take_holes(const std::int64_t* holes);
  [[noreturn]] void reject(std::size_t game, Seat seat, std::int64_t hole) const;
  template <int kBytes>
  void play_group(TurnBatch<kBytes>& batch, std::size_t first, std::size_t end);
  void play_alone(std::size_t game);
  /// After a step that the turn table did not complete.
  void settle(std::size_t game);
  static Choices choices_of(const State& state);

  State start_;
  Choices start_choices_;
  Goal goal_;
  std::vector<State> states_;
  std::vector<Choices> choices_;
  std::variant<Batch<16>, Batch<32>> batch_;
  OpeningCache openings_;

  // Of the step that is being played.
  std::vector<Holes> holes_;
  float* rewards_ = nullptr;
  bool* done_ = nullptr;
};

}  // namespace congkak::python
