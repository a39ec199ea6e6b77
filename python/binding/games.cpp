#include "python/binding/games.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>

#include "engine/rules/random.hpp"
#include "engine/rules/random_opening.hpp"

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

// The batch and the cache are large, and hold nothing of any one Games. Each thread keeps its own,
// so that a search can make a new Games for every step at little cost.

template <int kBytes>
TurnBatch<kBytes>& batch_of_thread(const Rules& rules) {
  thread_local Rules latest;
  thread_local std::unique_ptr<TurnBatch<kBytes>> batch;
  if (!batch || latest != rules) batch = std::make_unique<TurnBatch<kBytes>>(rules);
  latest = rules;
  return *batch;
}

OpeningCache& cache_of_thread() {
  thread_local OpeningCache cache(8192);
  return cache;
}

}  // namespace

Games::Games(const GamesSettings& settings, std::size_t count) : Games(settings) {
  states_.reserve(count);
  choices_.reserve(count);
  while (states_.size() < count) choices_.push_back(choices_of(states_.emplace_back(new_game())));
}

Games::Games(const GamesSettings& settings, std::vector<State> states)
    : settings_(settings), states_(std::move(states)), choices_(states_.size()) {
  std::ranges::transform(states_, choices_.begin(), choices_of);
}

Games Games::take(std::span<const std::int64_t> indices, bool restart) const {
  Games taken(settings_);
  taken.settings_.restart = restart;
  taken.states_.reserve(indices.size());
  taken.choices_.reserve(indices.size());
  for (const std::int64_t index : indices) {
    if (index < 0 || index >= std::ssize(states_)) [[unlikely]] {
      throw std::invalid_argument("there is no game " + std::to_string(index) + " among these " +
                                  std::to_string(states_.size()) + "; they count from 0");
    }
    taken.states_.push_back(states_[static_cast<std::size_t>(index)]);
    taken.choices_.push_back(choices_[static_cast<std::size_t>(index)]);
  }
  return taken;
}

void Games::step(const std::int64_t* holes, float* rewards, bool* done) {
  take_holes(holes);
  std::fill_n(rewards_ = rewards, 2 * states_.size(), 0.0F);
  std::fill_n(done_ = done, states_.size(), false);
  fits_one_vector(settings_.rules) ? play_all<16>() : play_all<32>();
}

template <int kBytes>
void Games::play_all() {
  TurnBatch<kBytes>& batch = batch_of_thread<kBytes>(settings_.rules);
  OpeningCache& cache = cache_of_thread();
  const std::size_t count = states_.size();
  for (std::size_t first = 0; first < count; first += batch.kCapacity)
    play_group(batch, cache, first, std::min(count, first + batch.kCapacity));
}

void Games::write_legal(std::uint8_t* legal) const {
  const std::size_t holes = settings_.rules.holes;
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
  holes_.resize(choices.size());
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
void Games::play_group(TurnBatch<kBytes>& batch, OpeningCache& cache, std::size_t first,
                       std::size_t end) {
  State* const states = states_.data();
  Choices* const choices = choices_.data();
  const Holes* const holes = holes_.data();
  const unsigned side = settings_.rules.holes + 1U;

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
  for (std::size_t i = 0; i < others; ++i) play_alone(alone[i], cache);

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

void Games::play_alone(std::size_t game, OpeningCache& cache) {
  State& state = states_[game];
  if (state.over()) return end_game(game);
  const auto [south, north] = holes_[game];
  const Step step = state.turn == Turn::both ? Step::blind(south, north)
                                             : Step::choice(state.chooser(), south + north);
  if (state.phase() == Phase::turn) {
    state.play(step);
  } else {
    cache.play(state, step);
  }
  settle(game);
}

void Games::settle(std::size_t game) {
  const State& state = states_[game];
  if (!state.over()) {
    choices_[game] = choices_of(state);
    return;
  }
  const int lead = state.home(Seat::south) - state.home(Seat::north);
  const int reward = settings_.goal == Goal::win ? std::clamp(lead, -1, 1) : lead;
  rewards_[2 * game] = static_cast<float>(reward);
  rewards_[2 * game + 1] = static_cast<float>(-reward);
  end_game(game);
}

void Games::end_game(std::size_t game) {
  done_[game] = true;
  if (settings_.restart) states_[game] = new_game();
  choices_[game] = choices_of(states_[game]);
}

State Games::new_game() {
  Random random(settings_.next_seed++);
  const std::vector<State>& starts = *settings_.starts;
  if (settings_.random_steps == 0)
    return starts[static_cast<std::size_t>(random.below(static_cast<int>(starts.size())))];
  State state(settings_.rules);
  for (const Step step : random_opening(state.rules, settings_.random_steps, random.next()))
    state.play(step);
  return state;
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
