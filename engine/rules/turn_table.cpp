#include "engine/rules/turn_table.hpp"

#include <cstddef>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "engine/rules/sowing.hpp"

namespace congkak {

template <int kBytes>
struct TurnTable<kBytes>::Contents {
  static constexpr std::uint32_t kLoneSeed = offsetof(Move<kBytes>, lone_seed);

  std::vector<Cells<kBytes>> sowings;
  std::vector<Last> lasts;
  std::vector<Cells<kBytes>> captures;
  std::array<Landing, kHands> landings;

  explicit Contents(const Rules& rules)
      : sowings(rules.lap ? 2 * kLapped : kLapped),
        lasts(sowings.size()),
        captures(sowings.size()) {
    State empty(rules);
    empty.cells = {};
    for (unsigned lapped = 0; lapped < sowings.size(); lapped += kLapped) {
      // Mark row 1 as finished for every hand: unused lanes hold hands that match no cell.
      for (unsigned hand = lapped; hand < lapped + kHands; ++hand)
        lasts[hand + kHands] = {hand, kLoneSeed};
      for (const Seat seat : kSeats) {
        for (int cell = 0; cell <= empty.home_cell(Seat::north); ++cell) {
          const unsigned hand = lapped + hand_of(seat, static_cast<unsigned>(cell));
          add_sowings(empty, seat, cell, hand);
          add_landing(empty, seat, cell, hand);
        }
      }
    }
  }

  static const Contents& of(const Rules& rules) {
    static std::mutex mutex;
    static std::map<std::tuple<int, Capture, bool>, Contents> made;
    const std::scoped_lock lock(mutex);
    return made.try_emplace({rules.holes, rules.capture, rules.lap}, rules).first->second;
  }

  void add_sowings(const State& empty, Seat seat, int cell, unsigned hand) {
    const auto last_in = [&](int last, bool lapped) {
      const auto byte = static_cast<std::uint32_t>(last);
      return Last{hand_of(seat, byte) + (lapped ? kLapped : 0),
                  last == empty.home_cell(seat) ? kLoneSeed : byte};
    };

    if (empty.hole_of(cell) > empty.rules.holes) return;

    // Each handful is the previous one plus a seed. Bytes wrap, so a lift is a negative count.
    State sown = empty;
    Hand flying{.next = cell_after(empty, seat, cell), .lapped = hand >= kLapped};
    for (unsigned seeds = 1; seeds < 256; ++seeds) {
      const int last = flying.next;
      --sown.cells[cell];
      ++sown.cells[last];
      flying.lapped |= empty.rules.lap && last == empty.home_cell(seat);
      flying.next = cell_after(empty, seat, last);
      const unsigned handful = hand + (seeds == 1 ? 0 : seeds) * kHands;
      sowings[handful] = Cells<kBytes>::of(sown);
      lasts[handful] = last_in(last, flying.lapped);
    }
  }

  void add_landing(const State& empty, Seat seat, int cell, unsigned hand) {
    const int home = empty.home_cell(seat);
    const bool own_hole = empty.owner_of(cell) == seat && cell != home;
    const int facing = own_hole ? empty.facing_cell(cell) : cell;
    const Seat due = cell == home ? seat : opponent(seat);
    landings[hand % kHands] = {row_bits(empty, due), row_bits(empty, opponent(due)),
                               static_cast<std::uint32_t>(facing), due};
    if (!own_hole || (empty.rules.lap && hand < kLapped)) return;

    for (int seeds = 0; seeds < 256; ++seeds) {
      const int own = takes_last_seed(empty.rules.capture, seeds) ? 1 : 0;
      Cells<kBytes>& change = captures[hand + static_cast<unsigned>(seeds) * kHands];
      change.at[facing] = static_cast<std::uint8_t>(-seeds);
      change.at[cell] = static_cast<std::uint8_t>(-own);
      change.at[home] = static_cast<std::uint8_t>(seeds + own);
    }
  }
};

template <int kBytes>
TurnTable<kBytes>::TurnTable(const Rules& rules) : end_(rules.end), relays_(rules.relay) {
  const Contents& contents = Contents::of(rules);
  sowings_ = contents.sowings.data();
  lasts_ = contents.lasts.data();
  captures_ = contents.captures.data();
  landings_ = contents.landings.data();
}

template class TurnTable<16>;
template class TurnTable<32>;

}  // namespace congkak
