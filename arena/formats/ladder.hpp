#pragma once

#include <deque>
#include <map>
#include <set>
#include <tuple>

#include "arena/formats/games.hpp"
#include "arena/formats/schedule.hpp"
#include "arena/ratings/rough_fit.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {

/// A hosted contest's ladder. It gives each version the games that it is owed, mostly against bots
/// of about its strength. A newcomer's first pair comes first. After that the teams share the cores
/// equally, by the time that their bots have used. Choosing a game takes no longer in a large
/// field.
class Ladder final : public Schedule {
 public:
  explicit Ladder(const Lineup& lineup);

  void resume(const StoredGames& stored) override;
  std::optional<GameKey> next() override;
  void record(const Outcome& outcome) override;
  void charge(const GameKey& key, std::chrono::microseconds time) override;
  bool is_urgent() const override;
  std::optional<std::int64_t> planned() const override { return std::nullopt; }
  std::string conclusion() const override {
    return "each version has had its games, so the ladder rests";
  }

  /// Whether next() has a game.
  bool owes_games() const;
  /// What a version has played on the ladder before it joins.
  struct Past {
    std::int64_t games = 0;
    std::map<int, std::int64_t> games_against;  ///< Those of them against bots that have an index.
  };
  /// Adds a team's version. `bot` is the next unused index, or that of a version that has left,
  /// whose past is known already. The team's other version must have left.
  void join(int bot, const std::string& team, const Past& past);
  /// The games that were already chosen for it are still played.
  void leave(int bot);

 private:
  /// It outlasts its versions, so that a new upload does not wipe out the time that it has used.
  struct Team {
    int version = -1;  ///< The latest to have joined.
    std::int64_t games_in_play = 0;
    double seconds = 0;
  };

  /// The least plays next: whether it has had a game, its team's games in play, its team's seconds,
  /// its games, and its index.
  using Turn = std::tuple<bool, std::int64_t, double, std::int64_t, int>;

  /// Its games are counted when they are chosen.
  struct Version {
    Team* team = nullptr;
    bool is_reference = false;
    bool has_left = true;
    std::map<int, std::int64_t> games_against;
    std::int64_t games = 0;
    std::int64_t current_games = 0;  ///< Against the bots that are on the ladder now.
    std::int64_t reference_games = 0;
    std::int64_t finished = 0;  ///< Its games that have ended since the ladder was resumed.
    double pace = 0;            ///< The seconds that it adds to a game.
    RoughStrength fit;
    std::optional<Turn> turn;  ///< While it is owed games.
  };

  void add_version(const std::string& team, bool is_reference);
  void set_present(int bot, bool is_present);
  void count_games(const GameKey& key, std::int64_t games);
  void enqueue(std::deque<GameKey>::iterator place, GameKey first, std::int64_t games);
  std::int64_t owed(const Version& version) const;
  std::int64_t owed_by_references(const Version& version) const;
  void update_turn(int bot);
  double worth_of(int bot, int other) const;
  int choose_opponent(int bot);
  void choose_games();

  std::int64_t wanted_;  ///< `ladder.games`
  std::int64_t quarter_;
  std::vector<std::string> names_;
  std::vector<Version> versions_;
  std::map<std::string, Team> teams_;
  std::vector<int> present_;
  std::vector<int> references_;
  std::set<Turn> turns_;
  double clock_ = 0;  ///< The seconds that the teams whose turn it is have used.
  std::deque<GameKey> queue_;
  bool is_within_pair_ = false;  ///< The front of `queue_` is the second game of a pair.
  Random random_{1};
};

}  // namespace congkak::arena
