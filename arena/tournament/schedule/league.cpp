#include "arena/tournament/schedule/league.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/ratings/planner.hpp"
#include "arena/ratings/ratings.hpp"
#include "arena/tournament/schedule/games.hpp"

namespace congkak::arena {
namespace {

/// The pairs in a row that must add nothing before two bots stop meeting.
constexpr std::int64_t kLeaguePatience = 10;
/// Each plan adds one game for about this many so far, so that planning gets ever rarer.
constexpr std::int64_t kGamesSoFarPerPlannedGame = 12;
constexpr std::int64_t kMostPairsPerPick = 32;

class League final : public Schedule {
 public:
  League(const TournamentSpec& spec, const std::vector<std::string>& names)
      : names_(names),
        bots_(static_cast<int>(names.size())),
        scoring_(spec.scoring),
        most_games_(spec.games.value_or(kMostGamesPerPairing)),
        precision_(spec.league_precision) {}

  bool wants_history() const override { return true; }

  std::optional<GameKey> next() override {
    if (!started_) complete_last_pairs();
    started_ = true;
    // A league that has stopped looks again once the last outcomes are in, as a resumed one would.
    const bool has_news = recorded_ == scheduled_ && recorded_ != recorded_at_plan_;
    if (queue_.empty() && (conclusion_.empty() || has_news)) plan();
    return queue_.pop();
  }

  void record(const Outcome& outcome) override {
    Series& series = series_of(outcome.key);
    if (outcome.key.number >= series.next.number) {
      // From the history. The games that it skips were lost to a kill, or voided.
      schedule(series, outcome.key.number - series.next.number);
      ++series.next.number;
      ++scheduled_;
    }
    ++series.recorded;
    ++recorded_;
    if (const auto partner = joiner_.join(outcome)) series.counter.add_pair(*partner, outcome);
  }

  std::optional<std::int64_t> planned() const override {
    if (!conclusion_.empty()) return scheduled_;
    if (precision_ || most_games_ == kMostGamesPerPairing) return std::nullopt;
    return most_games_ * bots_ * (bots_ - 1) / 2;
  }

  std::string status() const override { return status_; }
  std::string conclusion() const override { return conclusion_; }

 private:
  /// The games of one pairing.
  struct Series {
    GameKey next;
    std::int64_t recorded = 0;
    PairingCounter counter;
  };

  Series& series_of(const GameKey& key) {
    const std::pair place(key.first, key.second);
    if (const auto found = series_.find(place); found != series_.end()) return found->second;
    // The league has no end, so its pairings share the memory that one pairing of a tally gets.
    const std::size_t openings = std::max<std::size_t>(kMostWatchedOpenings / bots_, 1);
    const Series series{
        .next = {.first = key.first, .second = key.second},
        .counter = PairingCounter({.bot = key.first, .opponent = key.second}, scoring_, openings)};
    return series_.emplace(place, series).first->second;
  }

  void schedule(Series& series, std::int64_t games) {
    queue_.push(series.next, games);
    series.next.number += games;
    scheduled_ += games;
  }

  void complete_last_pairs() {
    for (auto& [place, series] : series_) schedule(series, series.next.number % 2);
  }

  /// Which bots are short of the precision that was asked for. Updates the status.
  std::vector<bool> review_precision() {
    std::vector<Pairing> pairings;
    pairings.reserve(series_.size());
    for (const auto& [place, series] : series_) pairings.push_back(series.counter.pairing());
    const Ratings ratings = rate(bots_, pairings, std::nullopt, Matchmaking::by_results);
    const bool comparable = ratings.groups.size() == 1 && std::ssize(ratings.groups[0]) == bots_;
    status_.clear();
    std::vector<bool> lagging(names_.size(), precision_.has_value());
    if (!comparable) return lagging;

    const auto widest = std::ranges::max_element(ratings.of_bot, {}, &Rating::error);
    status_ = fmt::format("widest error ±{:.0f} ({})", *widest->error,
                          names_[widest - ratings.of_bot.begin()]);
    if (!precision_) return lagging;
    status_ += fmt::format(", aiming at ±{:g}", *precision_);
    for (int bot = 0; bot < bots_; ++bot) lagging[bot] = *ratings.of_bot[bot].error > *precision_;
    return lagging;
  }

  Candidate candidate_for(const GameKey& key, std::int64_t games_per_pick) const {
    Candidate candidate{.results = {key.first, key.second}};
    std::int64_t games_left = most_games_;
    if (const auto found = series_.find({key.first, key.second}); found != series_.end()) {
      const Series& series = found->second;
      const Evidence& counted = series.counter.pairing().counted;
      candidate.results.games = static_cast<double>(counted.games());
      candidate.results.points = counted.points();
      candidate.underway = static_cast<double>(series.next.number - series.recorded);
      games_left =
          series.counter.is_exhausted(kLeaguePatience) ? 0 : games_left - series.next.number;
    }
    candidate.room = (games_left + games_per_pick - 1) / games_per_pick;
    return candidate;
  }

  void plan() {
    recorded_at_plan_ = recorded_;
    conclusion_.clear();
    if (bots_ < 2) {
      conclusion_ = "a league needs two bots";
      return;
    }
    PlanRequest request{.picks = bots_, .lagging = review_precision()};
    if (precision_ && std::ranges::count(request.lagging, true) == 0) {
      conclusion_ = fmt::format("every rating is known to within ±{:g} Elo", *precision_);
      return;
    }
    const std::int64_t games_per_pick =
        2 * std::clamp<std::int64_t>(scheduled_ / (2 * kGamesSoFarPerPlannedGame * bots_), 1,
                                     kMostPairsPerPick);
    request.games_per_pick = static_cast<double>(games_per_pick);
    std::vector<Candidate> candidates;
    for (int one = 0; one < bots_; ++one) {
      for (int other = one + 1; other < bots_; ++other) {
        candidates.push_back(candidate_for(first_game(names_, one, other), games_per_pick));
      }
    }
    std::vector<std::size_t> picks = most_informative(candidates, request);
    // In this order a bot's games come together, which saves restarts.
    std::ranges::sort(picks);
    for (const std::size_t pick : picks) {
      Series& series = series_of({candidates[pick].results.a, candidates[pick].results.b});
      schedule(series, std::min(games_per_pick, most_games_ - series.next.number));
    }
    if (picks.empty()) conclusion_ = why_no_pairing_is_left();
  }

  std::string why_no_pairing_is_left() const {
    const bool all_at_limit = std::ranges::all_of(
        series_, [&](const auto& entry) { return entry.second.next.number >= most_games_; });
    if (all_at_limit) return fmt::format("every pairing has played its {} games", most_games_);
    return "the league can learn nothing more: the bots repeat the same games; give them more "
           "openings, such as `openings: {random: 6}`";
  }

  std::vector<std::string> names_;
  int bots_;
  Scoring scoring_;
  std::int64_t most_games_;
  std::optional<double> precision_;

  std::map<std::pair<int, int>, Series> series_;
  PairJoiner joiner_;
  PendingGames queue_;
  bool started_ = false;
  std::int64_t scheduled_ = 0;
  std::int64_t recorded_ = 0;
  std::int64_t recorded_at_plan_ = 0;
  std::string status_;
  std::string conclusion_;  ///< Empty while there is more to play.
};

}  // namespace

std::unique_ptr<Schedule> make_league(const TournamentSpec& spec,
                                      const std::vector<std::string>& names) {
  return std::make_unique<League>(spec, names);
}

}  // namespace congkak::arena
