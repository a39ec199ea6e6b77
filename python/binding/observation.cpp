#include "python/binding/observation.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/rules/sowing_method.hpp"

namespace congkak::python {
namespace {

constexpr std::size_t kLongestSide = kMaxHoles + 1;
constexpr std::size_t kLongestObservation = observation_size({.holes = kMaxHoles});

/// Copies of a fixed length are the quick ones, so each part overruns and the next overwrites that.
void write_bytes(const State& state, Seat seat, std::uint8_t* out) {
  const std::size_t side = state.rules.holes + 1U;
  const std::size_t mine = seat == Seat::south ? 0 : side;
  std::memcpy(out, &state.cells[mine], kLongestSide);
  std::memcpy(out + side, &state.cells[side - mine], kLongestSide);

  std::uint8_t* const hand = out + 2 * side;
  std::memset(hand, 0, 2 * kLongestSide);
  const bool race = state.hand.seeds > 0;
  if (race) hand[(state.hand.next + mine) % (2 * side)] = state.hand.seeds;

  std::uint8_t* const rest = out + 4 * side;
  const bool blind = state.turn == Turn::both;
  rest[0] = blind | (state.turn == turn_of(seat));
  rest[1] = blind;
  rest[2] = race;
  rest[3] = state.phase() == Phase::turn;
  rest[4] = state.hand.lapped;
  rest[5] = state.burnt[seat];
  rest[6] = state.burnt[opponent(seat)];
  rest[7] = state.round;
}

void widen(const std::uint8_t* __restrict bytes, std::size_t count, float* __restrict out) {
  constexpr std::size_t kBlock = 32;
  std::size_t done = 0;
  for (; done + kBlock <= count; done += kBlock) {
    for (std::size_t i = 0; i < kBlock; ++i) out[done + i] = bytes[done + i];
  }
  std::copy(bytes + done, bytes + count, out + done);
}

}  // namespace

void write_observations(std::span<const State> states, float* out) {
  // Bytes first, for some states at a time, and then floats with whole vectors.
  constexpr std::size_t kGroup = 32;
  std::array<std::uint8_t, (2 * kGroup + 1) * kLongestObservation> bytes;
  with_vectors(sowing_method(), [&, states, out]() mutable {
    while (!states.empty()) {
      const auto group = states.first(std::min(kGroup, states.size()));
      const std::size_t size = observation_size(group.front().rules);
      std::size_t count = 0;
      for (const State& state : group) {
        write_bytes(state, Seat::south, &bytes[count]);
        write_bytes(state, Seat::north, &bytes[count + size]);
        count += 2 * size;
      }
      widen(bytes.data(), count, out);
      out += count;
      states = states.subspan(group.size());
    }
  });
}

}  // namespace congkak::python
