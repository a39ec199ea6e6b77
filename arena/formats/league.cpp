
#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include <fmt/format.h>

#include "arena/formats/format.hpp"
#include "arena/formats/games.hpp"
#include "arena/ratings/planner.hpp"
#include "arena/ratings/ratings.hpp"
#include "arena/ratings/rough_fit.hpp"

namespace congkak::arena {
namespace {

/// Two bots stop meeting after this many pairs in a row that are repeats or have no result.
constexpr std::int64_t kLeaguePatience = 10;
/// Each plan adds about a twelfth to the games so far, so plans become rarer as the league grows.
constexpr std::int64_t kGamesSoFarPerPlannedGame = 12;
constexpr std::int64_t kMostPairsPerPick = 32;

/// The time to plan grows with the cube of the number of bots. Above this many, it would leave the
/// courts idle, so we plan in groups.
constexpr int kLargestSmallField = 64;
constexpr int kBotsPerGroup = 32;
/// In a large field, nearly every new pairing starts two processes. It gets at least this many
/// pairs, to be worth that cost.
constexpr std::int64_t kFewestPairsInLargeField = 10;

/// Bounds the memory for finding repeats: each pairing remembers this many openings, divided by the
/// number of bots.
constexpr std::size_t kWatchedOpenings = 250'000;

/// Cuts a ranking into groups, in one of three ways that take turns: neighbours; bots from all over
/// the ranking, which keeps its top and bottom on one scale; and neighbours again, with the borders
/// shifted by half a group.
std::vector<std::vector<int>> groups_of(const std::vector<int>& ranking, int turn) {
  const int bots = static_cast<int>(ranking.size());
  const int count = (bots + kBotsPerGroup - 1) / kBotsPerGroup;
  std::vector<std::vector<int>> groups(count);
  for (int rank = 0; rank < bots; ++rank) {
    const int shifted = turn % 3 == 2 ? (rank + kBotsPerGroup / 2) % bots : rank;
    groups[turn % 3 == 1 ? rank % count : shifted * count / bots].push_back(ranking[rank]);
  }
  return groups;
}

class League final : public Schedule {
 public:
  explicit League(const Lineup& lineup)
      : names_(lineup.names),
        bots_(static_cast<int>(lineup.names.size())),
        scoring_(lineup.scoring),
        shares_openings_(lineup.shares_openings),
        most_games_(lineup.format.games.value_or(kMostGamesPerPairing)),
        precision_(lineup.format.setting("precision")) {}

  void resume(const StoredGames& stored) override {
    stored_ = &stored;
    stored.for_each_series([&](const GameKey& first, const Series& series) {
      Meetings& meetings = meetings_of(first, series);
      meetings.next.number = series.end + series.end % 2;
      meetings.recorded = series.pairing.games_played();
      scheduled_ += meetings.next.number;
      recorded_ += meetings.recorded;
      queue_missing(first, series.first_missing, meetings.next.number);
    });
  }

  std::optional<GameKey> next() override {
    // The last outcomes may undo the reason for stopping. So plan once more, as a resumed league
    // would.
    const bool has_news = recorded_ == scheduled_ && recorded_ != recorded_at_plan_;
    if (queue_.empty() && (conclusion_.empty() || has_news)) plan();
    return queue_.pop();
  }

  void record(const Outcome& outcome) override {
    Meetings& meetings = meetings_of(outcome.key);
    ++meetings.recorded;
    ++recorded_;
    // Count the game now, without waiting for its partner. The counter looks up each new opening in
    // the database, and must do so before this game is stored there.
    const auto single = joiner_.join(outcome);
    single ? meetings.counter.complete_pair(*single, outcome)
           : meetings.counter.add_single(outcome);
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
  struct Meetings {
    GameKey next;
    std::int64_t recorded = 0;
    PairingCounter counter;
  };

  Meetings& meetings_of(const GameKey& key, const Series& so_far = {}) {
    const std::pair place(key.first, key.second);
    if (const auto found = meetings_.find(place); found != meetings_.end()) return found->second;
    Pairing pairing = so_far.pairing;
    std::tie(pairing.bot, pairing.opponent) = place;
    Meetings meetings{.next = {.first = key.first, .second = key.second},
                      .counter = PairingCounter(pairing, scoring_, kWatchedOpenings / bots_)};
    if (so_far.end > 0) {
      meetings.counter.resume(so_far.novelty, [this, key](std::uint64_t opening) {
        return stored_->opening(key, opening);
      });
    }
    return meetings_.emplace(place, std::move(meetings)).first->second;
  }

  /// Queues the games that were handed out but never stored, as after a kill, and the void ones.
  void queue_missing(GameKey key, std::int64_t from, std::int64_t end) {
    for (key.number = from - from % 2; key.number < end; ++key.number) {
      if (const auto outcome = stored_->game(key)) {
        joiner_.join(*outcome);
      } else {
        queue_.push(key, 1);
      }
    }
  }

  void schedule(const GameKey& pairing, std::int64_t most) {
    Meetings& meetings = meetings_of(pairing);
    const std::int64_t games = std::min(most, most_games_ - meetings.next.number);
    queue_.push(meetings.next, games);
    meetings.next.number += games;
    scheduled_ += games;
  }

  std::vector<Pairing> pairings() const {
    std::vector<Pairing> all;
    all.reserve(meetings_.size());
    for (const auto& [place, meetings] : meetings_) all.push_back(meetings.counter.pairing());
    return all;
  }

  void report_widest(double error, std::ptrdiff_t bot) {
    status_ = fmt::format("widest error ±{:.0f} ({})", error, names_[bot]);
    if (precision_) status_ += fmt::format(", aiming at ±{:g}", *precision_);
  }

  /// A cheap estimate of review_precision(). It calls the exact one only when the league might end.
  std::vector<bool> review_roughly(const std::vector<RoughStrength>& fit) {
    const auto error_of = [](const RoughStrength& bot) {
      return kZ95 * kEloPerLogit * std::sqrt(bot.variance);
    };
    const auto widest = std::ranges::max_element(fit, {}, &RoughStrength::variance);
    if (precision_ && error_of(*widest) <= *precision_) return review_precision();
    report_widest(error_of(*widest), widest - fit.begin());
    std::vector<bool> lagging;
    lagging.reserve(fit.size());
    for (const RoughStrength& bot : fit)
      lagging.push_back(precision_ && error_of(bot) > *precision_);
    return lagging;
  }

  /// Which bots are short of the precision that was asked for. Updates the status.
  std::vector<bool> review_precision() {
    const Ratings ratings = rate(bots_, pairings(), std::nullopt, Matchmaking::by_results);
    const bool comparable = ratings.groups.size() == 1 && std::ssize(ratings.groups[0]) == bots_;
    status_.clear();
    std::vector<bool> lagging(names_.size(), precision_.has_value());
    if (!comparable) return lagging;

    const auto widest = std::ranges::max_element(ratings.of_bot, {}, &Rating::error);
    report_widest(*widest->error, widest - ratings.of_bot.begin());
    if (!precision_) return lagging;
    for (int bot = 0; bot < bots_; ++bot) lagging[bot] = *ratings.of_bot[bot].error > *precision_;
    return lagging;
  }

  Candidate candidate_for(const GameKey& key, std::int64_t games_per_pick) const {
    Candidate candidate{.results = {key.first, key.second}};
    std::int64_t games_left = most_games_;
    if (const auto found = meetings_.find({key.first, key.second}); found != meetings_.end()) {
      const Meetings& meetings = found->second;
      const Evidence& counted = meetings.counter.pairing().counted;
      candidate.results.games = static_cast<double>(counted.games());
      candidate.results.points = counted.points();
      candidate.underway = static_cast<double>(meetings.next.number - meetings.recorded);
      games_left = meetings.counter.novelty().is_exhausted(kLeaguePatience)
                       ? 0
                       : games_left - meetings.next.number;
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
    const bool is_large = bots_ > kLargestSmallField;
    const auto fit = is_large ? rough_fit(bots_, pairings()) : std::vector<RoughStrength>();
    const std::vector<bool> lagging = is_large ? review_roughly(fit) : review_precision();
    if (precision_ && std::ranges::count(lagging, true) == 0) {
      conclusion_ = fmt::format("every rating is known to within ±{:g} Elo{}", *precision_,
                                shares_openings_ ? " for the openings that were played" : "");
      return;
    }
    const std::int64_t games_per_pick =
        2 * std::clamp<std::int64_t>(scheduled_ / (2 * kGamesSoFarPerPlannedGame * bots_),
                                     is_large ? kFewestPairsInLargeField : 1, kMostPairsPerPick);

    std::vector<int> ranking(names_.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::size_t picks = 0;
    if (is_large) {
      std::ranges::stable_sort(ranking, std::greater<>(),
                               [&](int bot) { return fit[bot].strength; });
      for (const auto& group : groups_of(ranking, plans_++))
        picks += pick_among(group, fit, lagging, games_per_pick);
      if (picks < ranking.size())
        picks += pick_nearest(ranking, ranking.size() - picks, games_per_pick);
    } else {
      picks = pick_among(ranking, fit, lagging, games_per_pick);
    }
    if (picks == 0) conclusion_ = why_no_pairing_is_left();
  }

  /// Schedules up to as many pairings as `group` has bots, and returns how many it found.
  std::size_t pick_among(const std::vector<int>& group, const std::vector<RoughStrength>& fit,
                         const std::vector<bool>& lagging, std::int64_t games_per_pick) {
    const int size = static_cast<int>(group.size());
    PlanRequest request{.picks = size, .games_per_pick = static_cast<double>(games_per_pick)};
    std::vector<Candidate> candidates;
    for (int one = 0; one < size; ++one) {
      request.lagging.push_back(lagging[group[one]]);
      if (!fit.empty()) request.known.push_back(fit[group[one]]);
      for (int other = one + 1; other < size; ++other) {
        const GameKey key = first_game(names_, group[one], group[other]);
        Link& link = candidates.emplace_back(candidate_for(key, games_per_pick)).results;
        std::tie(link.a, link.b) =
            key.first == group[one] ? std::pair(one, other) : std::pair(other, one);
      }
    }
    std::vector<std::size_t> picks = most_informative(candidates, request);
    // In this order a bot's games come together, which saves restarts.
    std::ranges::sort(picks);
    for (const std::size_t pick : picks) {
      schedule({group[candidates[pick].results.a], group[candidates[pick].results.b]},
               games_per_pick);
    }
    return picks.size();
  }

  /// Used when the groups have too few pairings left. Pairs the bots closest in rank that may still
  /// meet.
  std::size_t pick_nearest(const std::vector<int>& ranking, std::size_t most,
                           std::int64_t games_per_pick) {
    std::size_t picks = 0;
    for (int distance = 1; distance < bots_ && picks < most; ++distance) {
      for (int rank = distance; rank < bots_ && picks < most; ++rank) {
        const GameKey key = first_game(names_, ranking[rank - distance], ranking[rank]);
        if (candidate_for(key, games_per_pick).room <= 0) continue;
        schedule(key, games_per_pick);
        ++picks;
      }
    }
    return picks;
  }

  std::string why_no_pairing_is_left() const {
    const bool all_at_limit = std::ranges::all_of(
        meetings_, [&](const auto& entry) { return entry.second.next.number >= most_games_; });
    if (all_at_limit) return fmt::format("every pairing has played its {} games", most_games_);
    return "the league can learn nothing more: the bots repeat the same games; give them more "
           "openings, such as `openings: {random: 6}`";
  }

  std::vector<std::string> names_;
  int bots_;
  Scoring scoring_;
  bool shares_openings_;
  std::int64_t most_games_;
  std::optional<double> precision_;

  std::map<std::pair<int, int>, Meetings> meetings_;
  PairJoiner joiner_;
  PendingGames queue_;
  const StoredGames* stored_ = nullptr;
  int plans_ = 0;
  std::int64_t scheduled_ = 0;
  std::int64_t recorded_ = 0;
  std::int64_t recorded_at_plan_ = 0;
  std::string status_;
  std::string conclusion_;  ///< Empty while there is more to play.
};

}  // namespace

/// Plays the pairings that teach most about the ranking.
Format league_format() {
  return {.name = "league",
          .pairings = Pairings::open,
          .settings = {{"precision", FormatSetting::Kind::real, 0.1, 1000}},
          .schedule = schedule_of<League>,
          .refuse_endless = [](const FormatSpec& spec) -> std::string {
            if (spec.games || spec.setting("precision")) return "";
            return "this league would never end; give it 'games:' or 'league: {precision: 30}'";
          }};
}

}  // namespace congkak::arena
