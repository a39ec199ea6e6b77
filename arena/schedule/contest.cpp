#include "arena/schedule/contest.hpp"

namespace congkak::arena {

Contest::Contest(const std::vector<std::string>& names, int bot, int opponent, int round,
                 Scoring scoring)
    : next_(first_game(names, bot, opponent, round)),
      scoring_(scoring),
      counter_({.bot = bot, .opponent = opponent}, scoring, /*most_openings=*/0) {}

void Contest::add_games(std::int64_t games, GameQueue& queue) {
  queue.push(next_, games);
  next_.number += games;
}

void Contest::record(const Outcome& outcome) {
  ++recorded_;
  if (const auto partner = joiner_.join(outcome)) counter_.add_pair(*partner, outcome);
}

double Contest::points() const { return points_of(counter_.pairing().played); }

double Contest::opponent_points() const { return points_of(counter_.pairing().played.flipped()); }

double Contest::points_of(const Evidence& evidence) const {
  return evidence.points() / (scoring_ == Scoring::seeds ? 2 : 1);
}

}  // namespace congkak::arena
