#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/rules/turn_batch.hpp"
#include "python/binding/opening_cache.hpp"

namespace congkak::python {

/// What all the games of a batch have in common.
struct GamesSettings {
  Rules rules;
  Goal goal = Goal::win;
  bool restart = true;   ///< Whether a new game takes the place of one that has ended.
  int random_steps = 0;  ///< A new game starts with this many random steps,
  /// or else at one of these positions, of which there is at least one.
  std::shared_ptr<const std::vector<State>> starts;
  std::uint64_t next_seed = 0;  ///< Counts up with each random choice of a start.
};

/// Many games that are stepped together. It knows nothing of Python. Arrays have a row for each
/// game, with south's part first.
class Games {
 public:
  /// New games.
  Games(const GamesSettings& settings, std::size_t count);
  /// The states have the rules of `settings`.
  Games(const GamesSettings& settings, std::vector<State> states);

  const GamesSettings& settings() const { return settings_; }
  std::span<const State> states() const { return states_; }

  /// Copies of these games. For an index that is out of range it throws std::invalid_argument.
  Games take(std::span<const std::int64_t> indices, bool restart) const;

  /// Plays a step in each game that is not over. The hole of a seat that is not to choose is
  /// ignored. For an illegal hole it throws std::invalid_argument, and plays nothing.
  void step(const std::int64_t* holes, float* rewards, bool* done);

  /// Writes a byte for each hole: whether it may be chosen.
  void write_legal(std::uint8_t* legal) const;

 private:
  /// For each seat, bit N is set if it may choose hole N + 1.
  using Choices = std::array<std::uint16_t, 2>;
  /// For each seat its hole, or 0.
  using Holes = std::array<std::uint8_t, 2>;

  explicit Games(GamesSettings settings) : settings_(std::move(settings)) {}

  void take_holes(const std::int64_t* holes);
  [[noreturn]] void reject(std::size_t game, Seat seat, std::int64_t hole) const;
  template <int kBytes>
  void play_all();
  template <int kBytes>
  void play_group(TurnBatch<kBytes>& batch, OpeningCache& cache, std::size_t first,
                  std::size_t end);
  void play_alone(std::size_t game, OpeningCache& cache);
  /// After a step that the turn table did not complete: finds the choices, or gives the rewards.
  void settle(std::size_t game);
  /// Marks a game that is over as done, and starts a new one if the settings say so.
  void end_game(std::size_t game);
  State new_game();
  static Choices choices_of(const State& state);

  GamesSettings settings_;
  std::vector<State> states_;
  std::vector<Choices> choices_;

  // Of the step that is being played.
  std::vector<Holes> holes_;
  float* rewards_ = nullptr;
  bool* done_ = nullptr;
};

}  // namespace congkak::python
