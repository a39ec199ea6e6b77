#include "arena/games/batch.hpp"

namespace congkak::arena {

void Batch::Slot::accept(Seat seat, Answer&& answer) {
  if (!referee->awaits(opponent(seat))) return referee->accept_alone(std::move(answer));
  blind[seat] = std::move(answer);
  if (blind[opponent(seat)]) referee->accept(std::exchange(blind, {}));
}

Batch::Batch(std::array<ProcessPlayer*, 2> players, int width, GameSource& source)
    : players_(players), source_(source), slots_(static_cast<std::size_t>(width)) {}

bool Batch::refill() {
  bool more = true;
  bool in_flight = false;
  for (Slot& slot : slots_) {
    more = more && (slot.referee || source_.has_more());
    if (!slot.referee && more) {
      slot.referee.emplace(source_.take());
      const Seat first = slot.referee->setup().key.seat_of_first();
      slot.seats = {first, opponent(first)};
      slot.transcript_gaps = add_game_titles(players_, slot.referee->setup().key, table_of(slot));
      for (std::size_t player = 0; player < players_.size(); ++player) {
        protocol::GameStart start = slot.referee->start_for(slot.seats[player]);
        start.table = table_of(slot);
        players_[player]->session().begin(start);
      }
    }
    in_flight |= slot.referee.has_value();
  }
  return in_flight;
}

bool Batch::ask_all() { return ask(0) && ask(1); }

bool Batch::ask(std::size_t player) {
  // Without a branch on whose choice it is, which the processor cannot predict.
  asked_.resize(slots_.size());
  std::size_t count = 0;
  for (Slot& slot : slots_) {
    asked_[count] = &slot;
    count += static_cast<std::size_t>(slot.referee && slot.awaits(slot.seats[player]));
  }
  asked_.resize(count);
  if (asked_.empty()) return true;
  BotSession& session = players_[player]->session();
  const int outstanding = static_cast<int>(asked_.size());
  for (const Slot* slot : asked_) {
    const Seat seat = slot->seats[player];
    protocol::Request request = slot->referee->request_for(seat);
    request.table = table_of(*slot);
    if (slot == asked_.front()) request.batch = outstanding;
    session.queue(request, slot->referee->allowance_for(seat, outstanding));
  }
  if (!players_[player]->answer_queue()) return false;
  for (std::size_t i = 0; i < asked_.size(); ++i) {
    asked_[i]->accept(asked_[i]->seats[player], session.take_answer(i));
  }
  return true;
}

void Batch::finish_ended_games() {
  for (Slot& slot : slots_) {
    if (!slot.referee || !slot.referee->over()) continue;
    for (std::size_t player = 0; player < players_.size(); ++player) {
      protocol::GameEnd end = slot.referee->end_for(slot.seats[player]);
      end.table = table_of(slot);
      players_[player]->session().queue_end(end);
    }
    GameRecord game = slot.referee->take_record();
    game.transcript_gaps = std::move(slot.transcript_gaps);
    source_.finish_game(std::move(game));
    slot.referee.reset();
  }
}

std::vector<GameSetup> Batch::unfinished() const {
  std::vector<GameSetup> setups;
  for (const Slot& slot : slots_) {
    if (slot.referee) setups.push_back(slot.referee->setup());
  }
  return setups;
}

}  // namespace congkak::arena
