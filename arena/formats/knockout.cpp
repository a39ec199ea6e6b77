#include "arena/formats/knockout.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/formats/format.hpp"
#include "arena/formats/round_match.hpp"

namespace congkak::arena {
namespace {

/// The bots' places in the seeding, from the top of the bracket to the bottom, so that the best
/// meet as late as possible. A number of `bots` or more stands for a bye, so the best get the byes.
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

/// The most games that may be added to break a tie.
std::int64_t extra_games_of(const FormatSpec& format) {
  return static_cast<std::int64_t>(format.setting("extra_games").value_or(20));
}

class Knockout final : public Schedule {
 public:
  explicit Knockout(const Lineup& lineup)
      : lineup_(lineup),
        scoring_(lineup.scoring),
        games_(lineup.format.games_or_default()),
        most_games_(games_ + extra_games_of(lineup.format)),
        planned_(std::max<std::int64_t>(std::ssize(lineup.names) - 1, 0) * games_),
        line_of_(lineup.names.size()) {
    const int bots = static_cast<int>(lineup.names.size());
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
    return bracket_.winner ? lineup_.shown_name(*bracket_.winner) + " wins the knockout" : "";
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
    RoundMatch played(lineup_.names, *match.upper, *match.lower, static_cast<int>(round) + 1,
                      scoring_);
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

  Lineup lineup_;
  Scoring scoring_;
  std::int64_t games_;
  std::int64_t most_games_;
  std::int64_t planned_;
  std::vector<std::size_t> line_of_;  ///< Each bot's place in bracket_order().
  Bracket bracket_;
  std::map<const BracketMatch*, RoundMatch> matches_;
  PendingGames queue_;
};

/// Whether a disqualification decided the match. If so, its points were awarded without games.
bool is_walkover(const BracketMatch& match, const Lineup& lineup) {
  return match.upper && match.lower &&
         (lineup.disqualified.contains(*match.upper) || lineup.disqualified.contains(*match.lower));
}

std::string round_title(std::size_t round, std::size_t matches) {
  if (matches == 1) return "Final";
  if (matches == 2) return "Semi-finals";
  if (matches == 4) return "Quarter-finals";
  return fmt::format("Round {}", round + 1);
}

std::string how_it_ended(const BracketMatch& match, const Lineup& lineup) {
  if (!match.winner) return "";
  std::string text = "  -> " + lineup.shown_name(*match.winner);
  if (is_walkover(match, lineup)) return text;
  if (match.settled == Settled::extra_games) text += ", after extra games";
  if (match.settled == Settled::seeds) text += ", on seeds taken";
  if (match.settled == Settled::seeding) text += ", as the higher seed";
  return text;
}

/// Round by round, with a line for each match.
std::string draw_bracket(const Bracket& bracket, const Lineup& lineup) {
  const auto seeded = [&](std::optional<int> bot) {
    return bot ? fmt::format("[{}] {}", *bot + 1, lineup.shown_name(*bot)) : "?";
  };
  std::size_t width = 0;
  for (int bot = 0; bot < std::ssize(lineup.names); ++bot)
    width = std::max(width, display_width(seeded(bot)));
  const auto padded = [&](const std::string& text) {
    return text + std::string(width - display_width(text), ' ');
  };
  std::string picture;
  for (std::size_t round = 0; round < bracket.rounds.size(); ++round) {
    picture += round_title(round, bracket.rounds[round].size()) + "\n";
    for (const BracketMatch& match : bracket.rounds[round]) {
      picture += "  " + padded(seeded(match.upper));
      if (match.settled == Settled::bye) {
        picture += "       bye\n";
        continue;
      }
      std::string score = fmt::format("{:>5} : {:<5}", match.upper_points, match.lower_points);
      if (!match.winner && match.upper_points + match.lower_points == 0) score = "to play";
      if (is_walkover(match, lineup)) score = "walkover";
      picture += fmt::format("  {:^13}  {}{}\n", score,
                             match.winner ? padded(seeded(match.lower)) : seeded(match.lower),
                             how_it_ended(match, lineup));
    }
  }
  if (bracket.winner) picture += "Winner: " + lineup.shown_name(*bracket.winner) + "\n";
  return picture;
}

/// Those who go out in the same round share the place after all who go on.
std::vector<std::optional<int>> knockout_places(const Bracket& bracket, const Lineup& lineup) {
  std::vector<std::optional<int>> places(lineup.names.size());
  for (const auto& round : bracket.rounds) {
    // A disqualified bot can go on too: by a bye, or against another one.
    const auto going_on = std::ranges::count_if(round, [&](const BracketMatch& match) {
      return !match.winner || !lineup.disqualified.contains(*match.winner);
    });
    for (const BracketMatch& match : round) {
      const auto loser = match.winner == match.upper ? match.lower : match.upper;
      if (match.winner && loser) places[*loser] = static_cast<int>(going_on) + 1;
    }
  }
  if (bracket.winner) places[*bracket.winner] = 1;
  for (const int bot : lineup.disqualified) places[bot].reset();
  return places;
}

Placings knockout_placings(const Lineup& lineup, const StoredGames& stored) {
  using Cell = Placings::Cell;
  constexpr std::array kSettled{"open", "bye", "points", "extra games", "seeds", "seeding"};
  const Bracket bracket = knockout_bracket(lineup, stored);
  Placings placings{.places = knockout_places(bracket, lineup),
                    .columns = {"round", "match", "upper", "lower", "upper_points", "lower_points",
                                "games", "winner", "settled", "walkover"},
                    .picture = draw_bracket(bracket, lineup)};
  const auto name_of = [&](std::optional<int> bot) {
    return bot ? Cell(lineup.shown_name(*bot)) : Cell();
  };
  for (int round = 0; round < std::ssize(bracket.rounds); ++round) {
    const auto& matches = bracket.rounds[round];
    for (int i = 0; i < std::ssize(matches); ++i) {
      const BracketMatch& match = matches[i];
      placings.rows.push_back(
          {round + 1, i + 1, name_of(match.upper), name_of(match.lower), match.upper_points,
           match.lower_points, match.games, name_of(match.winner),
           kSettled[static_cast<std::size_t>(match.settled)], is_walkover(match, lineup)});
      if (matches.size() == 1 && match.upper && match.lower)
        placings.finalists = {*match.upper, *match.lower};
    }
  }
  return placings;
}

std::string refuse_other_extra_games(const FormatSpec& before, const FormatSpec& now,
                                     int /*bots*/) {
  if (extra_games_of(before) == extra_games_of(now)) return "";
  return fmt::format("extra_games: was {}, is now {}", extra_games_of(before), extra_games_of(now));
}

}  // namespace

Bracket knockout_bracket(const Lineup& lineup, const StoredGames& stored) {
  Knockout knockout(lineup);
  replay_stored(knockout, stored);
  return knockout.bracket();
}

Format knockout_format() {
  return {.name = "knockout",
          .pairings = Pairings::in_rounds,
          .settings = {{"extra_games", FormatSetting::Kind::even, 0, 100'000}},
          .schedule = schedule_of<Knockout>,
          .placings = knockout_placings,
          .refuse_change = refuse_other_extra_games};
}

}  // namespace congkak::arena
