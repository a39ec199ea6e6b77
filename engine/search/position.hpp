#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "engine/rules/random.hpp"
#include "engine/rules/state.hpp"

/// Helpers on State that the searches share.
namespace congkak::search {

inline State after(State state, Step step) {
  state.play(step);
  return state;
}

inline State after(const State& state, int hole) {
  return after(state, Step::choice(state.chooser(), hole));
}

/// The blind choice in which `seat` lifts `mine`.
constexpr Step blind_step(Seat seat, int mine, int theirs) {
  return seat == Seat::south ? Step::blind(mine, theirs) : Step::blind(theirs, mine);
}

/// 1 for south and -1 for north: turns south's value into that seat's, and back.
constexpr int sign_of(Seat seat) { return seat == Seat::south ? 1 : -1; }

constexpr int lead(const State& state, Seat seat) {
  return state.home(seat) - state.home(opponent(seat));
}

inline int seeds_in_holes(const State& state) {
  return state.seeds_in_row(Seat::south) + state.seeds_in_row(Seat::north);
}

/// Whether a home holds more than half of `total` seeds.
constexpr bool has_majority(const State& state, int total) {
  return 2 * state.home(Seat::south) > total || 2 * state.home(Seat::north) > total;
}

constexpr bool in_last_round(const State& state) { return state.round >= state.rules.rounds; }

/// Makes the current round the last, since a search does not look beyond it.
inline State as_last_round(State state) {
  state.rules.rounds = state.round;
  return state;
}

/// Before the last round the goal is seeds, since they carry over to the next round.
constexpr Goal goal_of_round(const State& state, Goal goal) {
  return in_last_round(state) ? goal : Goal::seeds;
}

/// The same state with the seats exchanged.
State mirrored(const State& state);

/// A hash of all that can change within a round.
inline std::uint64_t hash_of(const State& state) {
  std::array<std::uint64_t, 3> words{};
  std::memcpy(words.data(), state.cells.data(), sizeof state.cells);
  std::uint64_t hash = static_cast<unsigned>(state.turn) | unsigned{state.hand.seeds} << 8U |
                       unsigned{state.hand.next} << 16U | unsigned{state.hand.lapped} << 24U;
  hash = Random(hash).next();
  for (const std::uint64_t word : words) hash = Random(hash ^ word).next();
  return hash;
}

struct StateHash {
  std::size_t operator()(const State& state) const { return hash_of(state); }
};

/// Some holes, in an order.
struct HoleList {
  std::array<int, kMaxHoles> holes{};
  int size = 0;

  int* begin() { return holes.data(); }
  int* end() { return holes.data() + size; }
  const int* begin() const { return holes.data(); }
  const int* end() const { return holes.data() + size; }
  int operator[](int index) const { return holes[index]; }
};

HoleList shuffled(HoleSet holes, Random& random);

}  // namespace congkak::search
