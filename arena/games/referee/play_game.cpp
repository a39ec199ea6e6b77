#include "arena/games/referee/player.hpp"

namespace congkak::arena {
namespace {

using Replies = PerSeat<std::optional<Reply>>;

Replies collect_replies(const Referee& referee, PerSeat<Player*> players, Asking asking) {
  Replies replies;
  for (const Seat seat : kSeats) {
    if (!referee.awaits(seat)) continue;
    players[seat]->ask(referee.request_for(seat), referee.allowance_for(seat));
    if (asking == Asking::in_turn) replies[seat] = players[seat]->await();
  }
  for (const Seat seat : kSeats) {
    if (referee.awaits(seat) && !replies[seat]) replies[seat] = players[seat]->await();
  }
  return replies;
}

}  // namespace

GameRecord play_game(GameSetup setup, PerSeat<Player*> players, Asking asking) {
  Referee referee(std::move(setup));

  Replies failures;
  for (const Seat seat : kSeats) {
    if (auto fault = players[seat]->prepare()) failures[seat] = std::move(*fault);
  }
  if (failures.south || failures.north) {
    referee.accept(std::move(failures));
    return referee.take_record();
  }

  for (const Seat seat : kSeats) players[seat]->begin(referee.start_for(seat));
  while (!referee.over()) referee.accept(collect_replies(referee, players, asking));
  for (const Seat seat : kSeats) players[seat]->end(referee.end_for(seat));
  return referee.take_record();
}

}  // namespace congkak::arena
