#include "arena/formats/round_match.hpp"

namespace congkak::arena {

RoundMatch::RoundMatch(const std::vector<std::string>& names, int bot, int opponent, int round,
                       Scoring scoring)
    : next_(first_game(names, bot, opponent, round)),
      scoring_(scoring),
      counter_({.bot = bot, .opponent = opponent}, scoring, /*most_openings=*/0) {}

void RoundMatch::add_games(std::int64_t games, PendingGames& queue) {
  queue.push(next_, games);
  next_.number += games;
}

void RoundMatch::record(const Outcome& outcome) {
  ++recorded_;
  if (const auto partner = joiner_.join(outcome)) counter_.add_pair(*partner, outcome);
}

bool RoundMatch::skip(const Series& series, PendingGames& queue) {
  if (!series.is_whole(games())) return false;
  const bool same_side = series.pairing.bot == counter_.pairing().bot;
  counter_ = PairingCounter(same_side ? series.pairing : series.pairing.flipped(), scoring_, 0);
  recorded_ = games();
  queue.drop_run();
  return true;
}

double RoundMatch::points() const { return points_of(counter_.pairing().played); }

double RoundMatch::opponent_points() const {
  return points_of(counter_.pairing().played.flipped());
}

double RoundMatch::points_of(const Evidence& evidence) const {
  return evidence.points() / (scoring_ == Scoring::seeds ? 2 : 1);
}

}  // namespace congkak::arena
