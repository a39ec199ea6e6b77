#include "engine/search/playouts.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace congkak::search {
namespace {

/// Fewer turns than this are quicker one by one.
constexpr std::size_t kLeastBatch = 4;

/// A HoleSet as an array, since a loop over its bits would cost a mispredicted branch.
struct Places {
  std::uint8_t count = 0;
  std::array<std::uint8_t, kMaxHoles> from_zero{};
};
constexpr auto kPlaces = [] {
  std::array<Places, 1U << kMaxHoles> all{};
  for (unsigned bits = 0; bits < all.size(); ++bits) {
    for (const int place : HoleSet(bits)) {
      all[bits].from_zero[all[bits].count++] = static_cast<std::uint8_t>(place);
    }
  }
  return all;
}();

}  // namespace

void Playouts::play(std::span<State> states, const Finish& finish, Random& random) {
  const bool together = batched_ && states.size() >= kLeastBatch;
  for (State& state : states) {
    Random own(random.next());
    while (!finish.is_reached(state) && !(together && has_turn_table(state))) {
      state.play(own.step(state));
    }
    if (!finish.is_reached(state)) playing_.push_back({&state, own});
    if (playing_.size() < TurnBatch<16>::kCapacity && &state != &states.back()) continue;
    if (std::exchange(rules_, state.rules) != state.rules) {
      narrow_.reset();
      wide_.reset();
    }
    fits_one_vector(rules_) ? play_turns(narrow_, finish) : play_turns(wide_, finish);
  }
}

template <int kBytes>
void Playouts::play_turns(std::unique_ptr<TurnBatch<kBytes>>& batch, const Finish& finish) {
  if (playing_.empty()) return;
  if (!batch) batch = std::make_unique<TurnBatch<kBytes>>(rules_);
  const unsigned holes = rules_.holes;
  const int most_seeds = finish.goal == Goal::win ? finish.total_seeds / 2 : finish.total_seeds;
  batch->resize(playing_.size());
  const auto moves = batch->moves();
  for (std::size_t i = 0; i < moves.size(); ++i) moves[i] = Move<kBytes>::to(*playing_[i].state);

  for (std::size_t size = moves.size(); size > 0;) {
    for (std::size_t i = 0; i < size; ++i) {
      Move<kBytes>& move = moves[i];
      const unsigned first = static_cast<unsigned>(move.chooser) * (holes + 1);
      const Places& places = kPlaces[move.choices >> first];
      const unsigned cell = first + places.from_zero[playing_[i].random.below(places.count)];
      move.handful = TurnTable<kBytes>::lifted(move.chooser, cell, move.cells.at[cell]);
    }
    batch->play();
    for (std::size_t i = size; i-- > 0;) {
      const Move<kBytes>& move = moves[i];
      const int fuller_home = std::max(move.cells.at[holes], move.cells.at[2 * holes + 1]);
      if (move.choices != 0 && fuller_home <= most_seeds) continue;
      move.store(*playing_[i].state);
      moves[i] = moves[--size];
      playing_[i] = playing_[size];
    }
    batch->resize(size);
  }
  playing_.clear();
}

}  // namespace congkak::search
