#include "engine/rules/successors.hpp"

#include <bit>
#include <memory>

namespace congkak {

template <int kBytes, int kLanes>
void Sower::play_together(const TurnTable<kBytes>& shared_table, const State& state,
                          Successors& successors) {
  using Table = TurnTable<kBytes>;
  const Table table = shared_table;
  const Seat seat = state.chooser();
  const auto first = static_cast<unsigned>(state.cell_of(seat, 1));
  const auto board = Cells<kBytes>::of(state);
  const unsigned legal = (board.stocked() & row_bits(state, seat)) >> first;

  std::array<Move<kBytes>, kLanes> moves;
#pragma GCC unroll 10
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    const unsigned seeds = state.cells[first + lane] & -(legal >> lane & 1U);
    moves[lane].cells = board;
    moves[lane].handful = Table::lifted(seat, first + lane, seeds);
  }
  for (unsigned relaying = table.relays() ? 2 : 0; relaying > 1;) {
    relaying = 0;
#pragma GCC unroll 10
    for (Move<kBytes>& move : moves) relaying |= table.sow(move);
  }
  int size = 0;
  for (unsigned left = legal; left != 0; left &= left - 1) {
    const int lane = std::countr_zero(left);
    table.relays() ? table.land(moves[lane]) : table.play_handful(moves[lane]);
    successors.holes_[size] = lane + 1;
    moves[lane].store(*std::construct_at(&successors.rooms_[size++].state, state));
  }
  successors.size_ = size;
}

void Sower::play_choices(const State& state, Successors& successors) {
  if (method_ == SowingMethod::one_by_one || !has_turn_table(state)) {
    successors.size_ = 0;
    for (const int hole : state.legal(state.chooser())) {
      successors.holes_[successors.size_] = hole;
      std::construct_at(&successors.rooms_[successors.size_++].state, state)
          ->play(Step::choice(state.chooser(), hole));
    }
    return;
  }
  if (table_.index() == 0 || rules_ != state.rules) {
    rules_ = state.rules;
    if (fits_one_vector(rules_)) {
      table_.emplace<TurnTable<16>>(rules_);
    } else {
      table_.emplace<TurnTable<32>>(rules_);
    }
  }
  if (const auto* table = std::get_if<TurnTable<16>>(&table_)) {
    with_portable_vectors([&] { play_together<16, 7>(*table, state, successors); });
  } else {
    const auto& wide = std::get<TurnTable<32>>(table_);
    with_vectors(method_, [&] { play_together<32, kMaxHoles>(wide, state, successors); });
  }
}

}  // namespace congkak
