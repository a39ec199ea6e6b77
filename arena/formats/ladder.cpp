
#include <algorithm>
#include <map>

#include "arena/formats/format.hpp"
#include "arena/formats/games.hpp"
#include "arena/ratings/elo.hpp"
#include "arena/ratings/pairing_counter.hpp"
#include "arena/ratings/rough_fit.hpp"

namespace congkak::arena {

namespace {

class Ladder final : public Schedule {
 public:
  explicit Ladder(const Lineup& lineup)
      : format_(lineup.format),
        names_(lineup.names),
        scoring_(lineup.scoring),
        games_(names_.size()),
        owed_(names_.size()),
        owed_by_references_(names_.size()) {
    for (const std::string& name : names_)
      is_reference_.push_back(std::ranges::count(format_.references, name) > 0);
  }

  void resume(const StoredGames& stored) override {
    // Every version is owed `games` in all, and a quarter of that against the bots that are on the
    // ladder now. A team's version is also owed a quarter against references, which hold the scale.
    const auto wanted = static_cast<std::int64_t>(format_.setting("games").value());
    const std::int64_t quarter = std::max<std::int64_t>(wanted / 4, 2);
    if (std::ranges::count(is_reference_, true) > 0) {
      for (int bot = 0; bot < std::ssize(names_); ++bot)
        owed_by_references_[bot] = is_reference_[bot] ? 0 : quarter;
    }
    stored.for_each_series([&](const GameKey& first, const Series& series) {
      Meetings& meetings = meetings_of(first);
      meetings.counter = PairingCounter(series.pairing, scoring_, 0);
      count_scheduled(first, series.end + series.end % 2);
      // Queue the games that were handed out but never stored, as after a kill, and the void ones.
      for (GameKey key{first.first, first.second, 0, series.first_missing};
           key.number < meetings.scheduled; ++key.number) {
        if (!stored.game(key)) queue_.push(key, 1);
      }
    });
    for (int bot = 0; bot < std::ssize(names_); ++bot)
      owed_[bot] =
          std::max(wanted - std::max(stored.games_in_all(bot), games_[bot]), quarter - games_[bot]);
  }

  std::optional<GameKey> next() override {
    if (queue_.empty()) pick();
    return queue_.pop();
  }

  void record(const Outcome& outcome) override {
    if (const auto partner = joiner_.join(outcome))
      meetings_of(outcome.key).counter.add_pair(*partner, outcome);
  }

  std::optional<std::int64_t> planned() const override { return std::nullopt; }
  std::string conclusion() const override {
    return "each version has had its games, so the ladder rests";
  }

 private:
  /// The games of one pairing.
  struct Meetings {
    PairingCounter counter;
    std::int64_t scheduled = 0;
  };

  Meetings& meetings_of(const GameKey& key) {
    return meetings_
        .try_emplace({key.first, key.second}, Meetings{{{key.first, key.second}, scoring_, 0}})
        .first->second;
  }

  void count_scheduled(const GameKey& key, std::int64_t games) {
    meetings_of(key).scheduled += games;
    for (const auto& [bot, other] : {std::pair(key.first, key.second), {key.second, key.first}}) {
      games_[bot] += games;
      owed_[bot] -= games;
      if (is_reference_[other]) owed_by_references_[bot] -= games;
    }
  }

  std::int64_t still_owed(int bot) const { return std::max(owed_[bot], owed_by_references_[bot]); }

  void refit() {
    std::vector<Pairing> pairings;
    pairings.reserve(meetings_.size());
    for (const auto& [bots, meetings] : meetings_) pairings.push_back(meetings.counter.pairing());
    fit_ = rough_fit(static_cast<int>(names_.size()), pairings);
  }

  /// What more games against `other` are worth to `bot`. A close game tells most. An opponent that
  /// it has often met is worth less, and one that needs games too is worth more.
  double worth_of(int bot, int other) const {
    const GameKey key = first_game(names_, bot, other);
    const auto met = meetings_.find({key.first, key.second});
    const double score = logistic(fit_[bot].strength - fit_[other].strength);
    return (score * (1 - score) + 0.02) * (owed_[other] > 0 ? 2 : 1) /
           static_cast<double>(4 + (met == meetings_.end() ? 0 : met->second.scheduled));
  }

  void pick() {
    const int bots = static_cast<int>(names_.size());
    int bot = -1, other = -1;
    for (int one = 0; one < bots; ++one) {
      if (still_owed(one) > 0 && (bot < 0 || games_[one] < games_[bot])) bot = one;
    }
    if (bot < 0 || bots < 2) return;
    if (picks_++ % (1 + bots / 20) == 0) refit();
    const bool needs_reference =
        owed_by_references_[bot] > 0 && 4 * owed_by_references_[bot] >= owed_[bot];
    double most = 0;
    for (int one = 0; one < bots; ++one) {
      if (one == bot || (needs_reference && !is_reference_[one])) continue;
      const double worth = worth_of(bot, one);
      if (worth > most) std::tie(most, other) = std::pair(worth, one);
    }
    // A few at first, so that every newcomer soon has a rating; then more, to start fewer
    // processes.
    const std::int64_t games =
        2 * std::clamp<std::int64_t>(std::min(games_[bot] / 4, (still_owed(bot) + 1) / 2), 1, 5);
    GameKey key = first_game(names_, bot, other);
    key.number = meetings_of(key).scheduled;
    queue_.push(key, games);
    count_scheduled(key, games);
  }

  FormatSpec format_;
  std::vector<std::string> names_;
  Scoring scoring_;
  std::vector<bool> is_reference_;
  std::vector<std::int64_t> games_;  ///< Against the bots that are on the ladder now.
  std::vector<std::int64_t> owed_;
  std::vector<std::int64_t> owed_by_references_;
  std::map<std::pair<int, int>, Meetings> meetings_;
  std::vector<RoughStrength> fit_;
  int picks_ = 0;
  PairJoiner joiner_;
  PendingGames queue_;
};

}  // namespace

/// A hosted contest's ladder. It gives each version the games that it is owed, mostly against bots
/// of about its strength. The version that has had the fewest plays first.
Format ladder_format() {
  return {.name = "ladder",
          .pairings = Pairings::open,
          .is_hosted = true,
          .schedule = schedule_of<Ladder>};
}

}  // namespace congkak::arena
