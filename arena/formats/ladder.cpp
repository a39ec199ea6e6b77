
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
        owed_(names_.size()) {}

  void resume(const StoredGames& stored) override {
    stored.for_each_series([&](const GameKey& first, const Series& series) {
      Rivalry& rivalry = rivalry_of(first);
      rivalry.counter = PairingCounter(series.pairing, scoring_, 0);
      rivalry.scheduled = series.end + series.end % 2;
      for (const int bot : {first.first, first.second}) games_[bot] += rivalry.scheduled;
      // Queue the games that were handed out but never stored, as after a kill, and the void ones.
      for (GameKey key{first.first, first.second, 0, series.first_missing};
           key.number < rivalry.scheduled; ++key.number) {
        if (!stored.game(key)) queue_.push(key, 1);
      }
    });
    // A team's version is owed `games` in all, and a quarter of that against the bots that are on
    // the ladder now. References are owed none.
    const auto wanted = static_cast<std::int64_t>(format_.setting("games").value());
    for (int bot = 0; bot < std::ssize(names_); ++bot) {
      if (std::ranges::count(format_.references, names_[bot]) > 0) continue;
      owed_[bot] = std::max(wanted - std::max(stored.games_in_all(bot), games_[bot]),
                            std::max<std::int64_t>(wanted / 4, 2) - games_[bot]);
    }
  }

  std::optional<GameKey> next() override {
    if (queue_.empty()) pick();
    return queue_.pop();
  }

  void record(const Outcome& outcome) override {
    if (const auto partner = joiner_.join(outcome))
      rivalry_of(outcome.key).counter.add_pair(*partner, outcome);
  }

  std::optional<std::int64_t> planned() const override { return std::nullopt; }
  std::string conclusion() const override {
    return "each version has had its games, so the ladder rests";
  }

 private:
  struct Rivalry {
    PairingCounter counter;
    std::int64_t scheduled = 0;
  };

  Rivalry& rivalry_of(const GameKey& key) {
    return rivalries_
        .try_emplace({key.first, key.second}, Rivalry{{{key.first, key.second}, scoring_, 0}})
        .first->second;
  }

  void refit() {
    std::vector<Pairing> pairings;
    pairings.reserve(rivalries_.size());
    for (const auto& [bots, rivalry] : rivalries_) pairings.push_back(rivalry.counter.pairing());
    fit_ = rough_fit(static_cast<int>(names_.size()), pairings);
  }

  /// A close game tells most, less so against a bot that it has often met; and it may serve the
  /// other too.
  double worth_of(int bot, int other) const {
    const GameKey key = first_game(names_, bot, other);
    const auto met = rivalries_.find({key.first, key.second});
    const double score = logistic(fit_[bot].strength - fit_[other].strength);
    return (score * (1 - score) + 0.02) * (owed_[other] > 0 ? 2 : 1) /
           static_cast<double>(4 + (met == rivalries_.end() ? 0 : met->second.scheduled));
  }

  void pick() {
    const int bots = static_cast<int>(names_.size());
    int bot = -1, other = -1;
    for (int one = 0; one < bots; ++one) {
      if (owed_[one] > 0 && (bot < 0 || games_[one] < games_[bot])) bot = one;
    }
    if (bot < 0) return;
    if (picks_++ % (1 + bots / 20) == 0) refit();
    double most = 0;
    for (int one = 0; one < bots; ++one) {
      const double worth = one == bot ? 0 : worth_of(bot, one);
      if (worth > most) std::tie(most, other) = std::pair(worth, one);
    }
    // A few at first, so that every newcomer soon has a rating; then more, to start fewer
    // processes.
    const std::int64_t games =
        2 * std::clamp<std::int64_t>(std::min(games_[bot] / 4, (owed_[bot] + 1) / 2), 1, 5);
    GameKey key = first_game(names_, bot, other);
    Rivalry& rivalry = rivalry_of(key);
    key.number = rivalry.scheduled;
    queue_.push(key, games);
    rivalry.scheduled += games;
    for (const int one : {bot, other}) {
      games_[one] += games;
      owed_[one] -= games;
    }
  }

  FormatSpec format_;
  std::vector<std::string> names_;
  Scoring scoring_;
  std::vector<std::int64_t> games_;
  std::vector<std::int64_t> owed_;
  std::map<std::pair<int, int>, Rivalry> rivalries_;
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
