#include "engine/search/position.hpp"

#include <algorithm>

namespace congkak::search {

State mirrored(const State& state) {
  State mirror = state;
  const int side = state.rules.holes + 1;
  std::swap_ranges(mirror.cells.begin(), mirror.cells.begin() + side, mirror.cells.begin() + side);
  std::swap(mirror.burnt.south, mirror.burnt.north);
  if (state.turn == Turn::south || state.turn == Turn::north) {
    mirror.turn = turn_of(opponent(state.chooser()));
  }
  if (state.hand.seeds > 0) {
    mirror.hand.next = static_cast<std::uint8_t>((state.hand.next + side) % (2 * side));
  }
  return mirror;
}

HoleList shuffled(HoleSet holes, Random& random) {
  HoleList list;
  for (const int hole : holes) {
    const int place = random.below(list.size + 1);
    list.holes[list.size++] = list.holes[place];
    list.holes[place] = hole;
  }
  return list;
}

}  // namespace congkak::search
