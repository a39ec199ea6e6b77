#include "python/binding/games.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>

namespace congkak::python {
namespace {

/// Each set of holes as a byte for each.
constexpr auto kHoleBytes = [] {
  std::array<std::array<std::uint8_t, 16>, 1U << kMaxHoles> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    for (unsigned hole = 0; hole < kMaxHoles; ++hole) table[bits][hole] = (bits >> hole) & 1U;
  }
  return table;
}();

}  // namespace

Games::Games(std::size_t count, const Rules& rules, Goal goal)
    : start_(rules),
      start_choices_(choices_of(start_)),
      goal_(goal),
      states_(count, start_),
      choices_(count, start_choices_),
      openings_(std::min<std::size_t>(64 * count, 8192)),
      holes_(count) {
  if (fits_one_vector(rules)) {
    batch_ = std::make_unique<TurnBatch<16>>(rules);
  } else {
    batch_ = std::make_unique<TurnBatch<32>>(rules);
  }
}

void Games::step(const std::int64_t* holes, float* rewards, bool* done) {
  take_holes(holes);
  const std::size_t count = states_.size();
  std::fill_n(rewards_ = rewards, 2 * count, 0.0F);
  std::fill_n(done_ = done, count, false);
  std::visit(
      [&](const auto& batch) {
        for (std::size_t first = 0; first < count; first += batch->kCapacity) {
          play_group(*batch, first, std::min(count, first + batch->kCapacity));
        }
      },
      batch_);
}

void Games::write_legal(std::uint8_t* legal) const {
  const std::size_t holes = start_.rules.holes;
  const std::uint8_t* const end = legal + 2 * holes * choices_.size();
  for (const Choices choices : choices_) {
    for (const unsigned bits : choices) {
      // A copy of a fixed length is quicker, and the next row overwrites what is too much.
      const auto& bytes = kHoleBytes[bits];
      if (end - legal >= std::ssize(bytes)) [[likely]] {
        std::memcpy(legal, bytes.data(), bytes.size());
      } else {
        std::memcpy(legal, bytes.data(), holes);
      }
      legal += holes;
    }
  }
}

// Each hole is read once and copied, since another thread may be writing to the caller's array.
void Games::take_holes(const std::int64_t* holes) {
  const std::span<const Choices> choices = choices_;
  Holes* const taken = holes_.data();
  for (std::size_t game = 0; game < choices.size(); ++game) {
    for (const Seat seat : kSeats) {
      const auto side = static_cast<std::size_t>(seat);
      const std::int64_t hole = holes[2 * game + side];
      const unsigned bits = choices[game][side];
      // Without a branch on whose choice it is, which the processor cannot predict.
      const std::uint64_t index = std::min<std::uint64_t>(static_cast<std::uint64_t>(hole) - 1, 15);
      const unsigned legal = (bits >> index) & 1U;
      if (legal != static_cast<unsigned>(bits != 0)) [[unlikely]]
        reject(game, seat, hole);
      taken[game][side] = static_cast<std::uint8_t>((index + 1) * legal);
    }
  }
}

void Games::reject(std::size_t game, Seat seat, std::int64_t hole) const {
  std::string text = "game " + std::to_string(game) + ": " + std::string(to_string(seat)) +
                     " cannot choose hole " + std::to_string(hole) + "; the legal holes are";
  for (const int legal : states_[game].legal(seat)) text += " " + std::to_string(legal);
  throw std::invalid_argument(hole == 0 ? text + " (holes count from 1)" : text);
}

template <int kBytes>
void Games::play_group(TurnBatch<kBytes>& batch, std::size_t first, std::size_t end) {
  State* const states = states_.data();
  Choices* const choices = choices_.data();
  const Holes* const holes = holes_.data();
  const unsigned side = start_.rules.holes + 1U;

  // Sorts the games, without branches, into ordinary turns for the batch and all others.
  std::array<std::size_t, TurnBatch<kBytes>::kCapacity> together;
  std::array<std::size_t, TurnBatch<kBytes>::kCapacity> alone;
  Move<kBytes>* const moves = batch.moves().data();
  std::size_t turns = 0;
  std::size_t others = 0;
  for (std::size_t game = first; game < end; ++game) {
    const State& state = states[game];
    const auto turn = static_cast<unsigned>(state.turn);
    const unsigned seat = turn & 1U;
    const unsigned cell = seat * side + holes[game][seat] - 1;
    const bool ordinary =
        ((turn >> 1U) | state.hand.seeds | state.burnt.south | state.burnt.north) == 0;
    moves[turns].cells = Cells<kBytes>::of(state);
    moves[turns].handful =
        TurnTable<kBytes>::lifted(static_cast<Seat>(seat), cell, state.cells[cell]);
    together[turns] = alone[others] = game;
    turns += static_cast<std::size_t>(ordinary);
    others += static_cast<std::size_t>(!ordinary);
  }
  for (std::size_t i = 0; i < others; ++i) play_alone(alone[i]);

  batch.resize(turns);
  batch.play();
  for (std::size_t i = 0; i < turns; ++i) {
    const Move<kBytes>& move = moves[i];
    const std::size_t game = together[i];
    move.store(states[game]);
    choices[game] = {static_cast<std::uint16_t>(move.choices & ((1U << side) - 1)),
                     static_cast<std::uint16_t>(move.choices >> side)};
    if (move.choices == 0) settle(game);
  }
}

void Games::play_alone(std::size_t game) {
  State& state = states_[game];
  const auto [south, north] = holes_[game];
  const Step step = state.turn == Turn::both ? Step::blind(south, north)
                                             : Step::choice(state.chooser(), south + north);
  if (state.phase() == Phase::turn) {
    state.play(step);
  } else {
    openings_.play(state, step);
  }
  settle(game);
}

void Games::settle(std::size_t game) {
  State& state = states_[game];
  if (!state.over()) {
    choices_[game] = choices_of(state);
    return;
  }
  const int lead = state.home(Seat::south) - state.home(Seat::north);
  const int reward = goal_ == Goal::win ? std::clamp(lead, -1, 1) : lead;
  rewards_[2 * game] = static_cast<float>(reward);
  rewards_[2 * game + 1] = static_cast<float>(-reward);
  done_[game] = true;
  state = start_;
  choices_[game] = start_choices_;
}

Games::Choices Games::choices_of(const State& state) {
  const unsigned stocked = Cells<32>::of(state).stocked();
  const auto bits = [&](Seat seat) {
    const unsigned row = (stocked & row_bits(state, seat)) >> state.cell_of(seat, 1);
    return static_cast<std::uint16_t>(row * static_cast<unsigned>(state.to_choose(seat)));
  };
  return {bits(Seat::south), bits(Seat::north)};
}

}  // namespace congkak::python
