#include "arena/tournament/schedule/knockout.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/tournament/schedule/round_match.hpp"

namespace congkak::arena {
namespace {

/// The seeds from the top of the bracket to the bottom, such that the best meet as late as they
/// can. Seeds from `bots` on are byes, which therefore go to the best.
std::vector<int> bracket_order(int bots) {
  std::vector<int> order{0};
  while (std::ssize(order) < bots) {
    std::vector<int> doubled;
    for (const int seed : order) {
      doubled.push_back(seed);
      doubled.push_back(2 * static_cast<int>(order.size()) - 1 - seed);
    }
    order = std::move(doubled);
  }
  return order;
}

class Knockout final : public Schedule {
 public:
  Knockout(const TournamentSpec& spec, const std::vector<std::string>& names)
      : names_(names),
        scoring_(spec.scoring),
        games_(spec.games.value_or(kDefaultGames)),
        most_games_(games_ + spec.knockout_extra_games),
        planned_(std::max<std::int64_t>(std::ssize(names) - 1, 0) * games_),
        line_of_(names.size()) {
    const int bots = static_cast<int>(names.size());
    const std::vector<int> order = bracket_order(bots);
    for (std::size_t matches = order.size() / 2; matches > 0; matches /= 2) {
      bracket_.rounds.emplace_back(matches);
    }
    for (std::size_t line = 0; line < order.size(); ++line) {
      if (order[line] < bots) {
        line_of_[order[line]] = line;
        enter(order[line], 0);
      } else {
        decide(0, order[line - 1], Settled::bye);
      }
    }
  }

  std::optional<GameKey> next() override { return queue_.pop(); }

  void record(const Outcome& outcome) override {
    played_for(outcome.key).record(outcome);
    review(outcome.key);
  }

  bool skip(const GameKey& first, const Series& series) override {
    if (!played_for(first).skip(series, queue_)) return false;
    review(first);
    return true;
  }

  std::optional<std::int64_t> planned() const override { return planned_; }

  std::string status() const override {
    const auto is_over = [](const std::vector<BracketMatch>& round) {
      return std::ranges::count(round, Settled::open, &BracketMatch::settled) == 0;
    };
    const auto rounds = std::ssize(bracket_.rounds);
    const auto over = std::ranges::count_if(bracket_.rounds, is_over);
    return fmt::format("round {} of {}", std::min(over + 1, rounds), rounds);
  }

  std::string conclusion() const override {
    return bracket_.winner ? names_[*bracket_.winner] + " wins the knockout" : "";
  }

  const Bracket& bracket() const { return bracket_; }

 private:
  BracketMatch& match_of(int bot, std::size_t round) {
    return bracket_.rounds[round][line_of_[bot] >> (round + 1)];
  }

  RoundMatch& played_for(const GameKey& key) {
    return matches_.at(&match_of(key.first, static_cast<std::size_t>(key.round - 1)));
  }

  /// Decides the match of this game, or extends it, once all its outcomes are in.
  void review(const GameKey& key) {
    const auto round = static_cast<std::size_t>(key.round - 1);
    BracketMatch& match = match_of(key.first, round);
    RoundMatch& played = matches_.at(&match);
    match.upper_points = played.points();
    match.lower_points = played.opponent_points();
    if (!played.is_complete()) return;

    if (match.upper_points != match.lower_points) {
      decide(round, *(match.upper_points > match.lower_points ? match.upper : match.lower),
             played.games() > games_ ? Settled::extra_games : Settled::points);
    } else if (played.games() + 2 <= most_games_) {
      played.add_games(2, queue_);
      match.games += 2;
      planned_ += 2;
    } else if (played.seed_lead() != 0) {
      decide(round, *(played.seed_lead() > 0 ? match.upper : match.lower), Settled::seeds);
    } else {
      decide(round, std::min(*match.upper, *match.lower), Settled::seeding);
    }
  }

  void enter(int bot, std::size_t round) {
    if (round == bracket_.rounds.size()) {
      bracket_.winner = bot;
      return;
    }
    BracketMatch& match = match_of(bot, round);
    ((line_of_[bot] >> round) % 2 == 0 ? match.upper : match.lower) = bot;
    if (!match.upper || !match.lower) return;
    RoundMatch played(names_, *match.upper, *match.lower, static_cast<int>(round) + 1, scoring_);
    played.add_games(games_, queue_);
    match.games = games_;
    matches_.emplace(&match, std::move(played));
  }

  void decide(std::size_t round, int winner, Settled settled) {
    BracketMatch& match = match_of(winner, round);
    match.winner = winner;
    match.settled = settled;
    matches_.erase(&match);
    enter(winner, round + 1);
  }

  std::vector<std::string> names_;
  Scoring scoring_;
  std::int64_t games_;
  std::int64_t most_games_;
  std::int64_t planned_;
  std::vector<std::size_t> line_of_;  ///< Each bot's place in bracket_order().
  Bracket bracket_;
  std::map<const BracketMatch*, RoundMatch> matches_;
  PendingGames queue_;
};

}  // namespace

std::string_view to_string(Settled settled) {
  constexpr std::array<std::string_view, 6> kNames{"open",        "bye",   "points",
                                                   "extra games", "seeds", "seeding"};
  return kNames[static_cast<std::size_t>(settled)];
}

std::unique_ptr<Schedule> make_knockout(const TournamentSpec& spec,
                                        const std::vector<std::string>& names) {
  return std::make_unique<Knockout>(spec, names);
}

Bracket knockout_bracket(const TournamentSpec& spec, const std::vector<std::string>& names,
                         const StoredGames& stored) {
  Knockout knockout(spec, names);
  replay_stored(knockout, stored);
  return knockout.bracket();
}

}  // namespace congkak::arena
