#include "engine/rules/turn_batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <mutex>

#include "engine/rules/handful.hpp"
#include "engine/rules/sowing.hpp"

namespace congkak {

/// Every handful on boards of one size, as Route sows it.
struct HandfulTable {
  static constexpr int kSlots = 32;

  struct Landing {
    std::uint8_t facing = 0;
    std::uint8_t capture_mask = 0;  ///< All ones in the player's own row.
    std::uint8_t home = 0;
    Seat next = Seat::south;
  };

  std::array<Lanes<1>, 256 * kSlots> change;  ///< The lift included.
  std::array<std::uint8_t, 256 * kSlots> last_slot{};
  std::array<std::uint8_t, kSlots> relays_above{};
  std::array<Landing, kSlots> landing;

  explicit HandfulTable(std::uint8_t holes) {
    State scratch(Rules{.holes = holes});
    for (const Seat seat : kSeats) {
      const int first_slot = 16 * static_cast<int>(seat);
      const int home = scratch.home_cell(seat);
      const Route<1> route(scratch, seat);
      for (int cell = 0; cell <= scratch.home_cell(Seat::north); ++cell) {
        const int slot = first_slot + cell;
        const bool own_row = scratch.owner_of(cell) == seat && cell != home;
        relays_above[slot] = cell == home ? 255 : 1;
        landing[slot] = {static_cast<std::uint8_t>(own_row ? scratch.facing_cell(cell) : cell),
                         static_cast<std::uint8_t>(own_row ? 0xFF : 0),
                         static_cast<std::uint8_t>(home), cell == home ? seat : opponent(seat)};
        if (scratch.hole_of(cell) > holes) continue;
        for (int seeds = 1; seeds < 256; ++seeds) {
          Lanes<1> board = Lanes<1>::filled(-seeds) & Lanes<1>::between(cell, cell + 1);
          const int last = route.sow(scratch, board, route.place_of(cell) + 1, seeds);
          change[seeds * kSlots + slot] = board;
          last_slot[seeds * kSlots + slot] =
              static_cast<std::uint8_t>(first_slot + route.cell_at(last));
        }
      }
    }
  }

  static const HandfulTable& of(std::uint8_t holes) {
    static std::mutex mutex;
    static std::array<std::unique_ptr<HandfulTable>, 8> tables;
    const std::scoped_lock lock(mutex);
    if (!tables[holes]) tables[holes] = std::make_unique<HandfulTable>(holes);
    return *tables[holes];
  }
};

bool TurnBatch::supports(const State& state) {
  return state.phase() == Phase::turn && fits_one_vector(state.rules) && !state.rules.lap &&
         state.burnt == PerSeat<std::uint8_t>{};
}

TurnBatch::TurnBatch(const State& like)
    : like_(like), table_(&HandfulTable::of(like.rules.holes)) {}

void TurnBatch::add_choices(const Cells& cells, Seat chooser) {
  const Cells board = cells;
  const int first = like_.cell_of(chooser, 1);
  const int end = like_.home_cell(chooser);
  const int first_slot = 16 * static_cast<int>(chooser);
  int size = size_;
  for (int cell = first; cell < end; ++cell) {
    const int seeds = cells[cell];
    cells_[size] = board;
    handfuls_[size] = static_cast<std::uint16_t>(seeds * HandfulTable::kSlots + first_slot + cell);
    size += static_cast<int>(seeds != 0);
  }
  size_ = size;
}

void TurnBatch::play() {
  sow();
  land();
}

void TurnBatch::sow() {
  const HandfulTable& table = *table_;
  const auto sow_one = [&](std::size_t turn, std::size_t& kept) {
    const std::size_t handful = handfuls_[turn];
    cells_[turn] =
        std::bit_cast<Cells>(std::bit_cast<Lanes<1>>(cells_[turn]) + table.change[handful]);
    const unsigned slot = table.last_slot[handful];
    const unsigned seeds = cells_[turn][slot % 16];
    handfuls_[turn] = static_cast<std::uint16_t>(seeds * HandfulTable::kSlots + slot);
    sowing_[kept] = static_cast<std::uint16_t>(turn);
    kept += static_cast<std::size_t>(seeds > table.relays_above[slot]);
  };
  std::size_t kept = 0;
  for (std::size_t turn = 0, size = static_cast<std::size_t>(size_); turn < size; ++turn) {
    sow_one(turn, kept);
  }
  while (kept > 0) {
    const std::size_t count = std::exchange(kept, 0);
    for (std::size_t i = 0; i < count; ++i) sow_one(sowing_[i], kept);
  }
}

void TurnBatch::land() {
  const HandfulTable& table = *table_;
  const int size = size_;
  const std::array<std::uint8_t, 2> own_seed{takes_last_seed(like_.rules.capture, 0),
                                             takes_last_seed(like_.rules.capture, 1)};
  for (int turn = 0; turn < size; ++turn) {
    const unsigned slot = handfuls_[turn] % HandfulTable::kSlots;
    const HandfulTable::Landing landing = table.landing[slot];
    Cells& cells = cells_[turn];
    const std::uint8_t taken = cells[landing.facing] & landing.capture_mask;
    const std::uint8_t own = own_seed[static_cast<std::size_t>(taken != 0)] & landing.capture_mask;
    cells[landing.facing] -= taken;
    cells[slot % 16] -= own;
    cells[landing.home] += static_cast<std::uint8_t>(taken + own);
    choosers_[turn] = landing.next;
  }
  // Apart from the loop above, whose single bytes must reach the cache before words are read.
  const int holes = like_.rules.holes;
  const auto row = std::bit_cast<std::array<std::uint64_t, 2>>(Lanes<1>::before(holes))[0];
  for (int turn = 0; turn < size; ++turn) {
    PerSeat<std::uint64_t> rows;
    std::memcpy(&rows.south, cells_[turn].data(), 8);
    std::memcpy(&rows.north, cells_[turn].data() + holes + 1, 8);
    ordinary_[turn] = std::min(rows.south & row, rows.north & row) != 0;
  }
}

State TurnBatch::state(int index) const {
  State state = like_;
  std::ranges::copy(cells_[index], state.cells.begin());
  Unwatched unwatched;
  Sowing(state, unwatched).settle(turn_of(choosers_[index]));
  return state;
}

}  // namespace congkak
