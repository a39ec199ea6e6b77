#include "engine/search/endgame_table.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

// A position is the list of its holes in this order: the chooser's hole 1, the opponent's hole 1,
// the chooser's hole 2, and so on. Its index is the rank of that list's running totals in the
// combinatorial number system. So positions with fewer seeds come first, and no index is unused.

namespace congkak::search {
namespace {

/// The options that matter in an ordinary turn of the last round.
Rules rules_of_a_turn(Rules rules) {
  rules.seeds = 1;
  rules.opening = Opening::sequential;
  rules.rounds = 1;
  return rules;
}

}  // namespace

bool EndgameTable::serves(const State& state) const {
  return has_turn_table(state) && rules_of_a_turn(state.rules) == rules_;
}

int EndgameTable::seeds_covered(const State& state) const {
  const int seeds = seeds_covered_;
  return seeds > 0 && serves(state) ? seeds : 0;
}

std::size_t EndgameTable::index_of(const State& state) const {
  const std::uint8_t* mine = &state.cells[state.cell_of(state.chooser(), 1)];
  const std::uint8_t* theirs = &state.cells[state.cell_of(opponent(state.chooser()), 1)];
  std::size_t index = 0;
  std::size_t total = 0;
  for (std::size_t hole = 0; hole < state.rules.holes; ++hole) {
    total += mine[hole];
    index += ways_[2 * hole][total];
    total += theirs[hole];
    index += ways_[2 * hole + 1][total];
  }
  return index;
}

void EndgameTable::begin(const Rules& rules) {
  rules_ = rules_of_a_turn(rules);
  for (std::size_t n = 0; n < ways_.size(); ++n) {
    for (std::size_t seeds = 1; seeds < ways_[n].size(); ++seeds)
      ways_[n][seeds] = ways_[n][seeds - 1] + (n == 0 ? 1 : ways_[n - 1][seeds]);
  }
  next_ = State(rules_);
  next_.cells = {};
  advance();
}

void EndgameTable::advance() {
  const auto hole = [&](int place) -> std::uint8_t& {
    return next_.cells[next_.cell_of(kSeats[place % 2], place / 2 + 1)];
  };
  const int last = 2 * rules_.holes - 1;
  int place = 0;
  while (place < last && hole(place + 1) == 0) ++place;
  const int first_seeds = std::exchange(hole(0), 0);
  hole(place) = static_cast<std::uint8_t>(first_seeds + 1);
  if (place < last) {
    --hole(place + 1);
  } else {
    seeds_covered_ = first_seeds;
  }
  ++next_index_;
}

void EndgameTable::grow(const State& like, std::uint64_t positions, Budget& budget) {
  const std::unique_lock lock(growing_, std::try_to_lock);
  if (!lock || !has_turn_table(like)) return;
  if (next_index_ == 0) begin(like.rules);
  if (!serves(like)) return;
  for (; positions > 0 && seeds_covered_ < kMostSeeds; --positions) {
    const int seeds = seeds_covered_ + 1;
    const std::size_t bytes = ways_[2U * rules_.holes - 1][seeds + 1];
    if (bytes > gains_.size() || !budget.spend()) return;
    bytes_used_.store(bytes, std::memory_order_relaxed);
    // Some of these positions cannot occur, since their round is over. They are never read.
    find_gain(next_, seeds, next_index_);
    advance();
  }
}

int EndgameTable::find_gain(const State& state, int seeds, std::size_t index) {
  if (gains_[index] != 0) return gain_at(index);
  const Seat seat = state.chooser();
  Successors next;
  sower_.play_choices(state, next);
  std::array<std::size_t, kMaxHoles> indexes;
  for (int i = 0; i < next.size(); ++i) {
    indexes[i] = index_of(next[i]);
    prefetch(indexes[i]);
  }
  int best = 0;
  for (int i = 0; i < next.size(); ++i) {
    int total = next[i].home(seat) - state.home(seat);
    if (!next[i].over()) {
      // A step that takes no seeds leads to a position that may still be missing.
      const int later = total == 0 ? find_gain(next[i], seeds, indexes[i]) : gain_at(indexes[i]);
      total = next[i].turn == state.turn ? total + later : seeds - later;
    }
    best = std::max(best, total);
  }
  gains_[index] = static_cast<std::uint8_t>(best + 1);
  return best;
}

void EndgameTable::clear() {
  std::memset(&gains_[0], 0, bytes_used_.exchange(0));
  seeds_covered_ = 0;
  next_index_ = 0;
}

}  // namespace congkak::search
