#include "arena/store/choices.hpp"

namespace congkak::arena {

std::vector<BotChoice> bot_choices(const GameRecord& record) {
  std::vector<BotChoice> choices;
  choices.reserve(record.log.size());
  for (std::size_t step = record.opening_steps; step < record.log.size(); ++step) {
    for (const Seat seat : kSeats) {
      if (const int hole = record.log[step].hole(seat); hole != 0)
        choices.push_back({step, seat, hole});
    }
  }
  return choices;
}

}  // namespace congkak::arena
