#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/games/court.hpp"
#include "arena/machines/feed.hpp"

namespace congkak::arena {

class Dispatcher;

/// The games left in a run that cannot foresee its end.
inline constexpr std::int64_t kOpenEnded = 1'000'000'000'000;

/// Whose time a run uses. The groups share the cores equally, and so do the owners within a group.
struct Account {
  std::string group;  ///< Such as the ladder, or all challenges.
  std::string owner;  ///< Such as a team.
};

/// How the games of a run are to be played, on any machine.
struct RunTerms {
  CourtOptions court;
  int most_local_courts = 1;
  /// Whether a game is dropped if the other of its pair is not finished on the same machine.
  bool keeps_pairs = false;
  SandboxMode sandbox = SandboxMode::automatic;
  std::vector<std::string> protections;  ///< A worker must give all of these.
  std::vector<std::string> secrets;      ///< A worker may see them too, on a shared file system.
  Account account;
};

/// A run while it is in a pool. A machine holds a shared_ptr to it for as long as it has any of its
/// games, and takes, finishes and gives back games through it so that their time is counted. Any
/// thread may call it.
class PooledRun {
 public:
  PooledRun(GameFeed& games, RunTerms run_terms, Dispatcher& dispatcher);

  GameFeed& feed;
  const RunTerms terms;
  const std::int64_t id;
  /// As far as the run can foresee. It decides how many workers are started.
  std::atomic<std::int64_t> games_left{kOpenEnded};

  std::vector<GameKey> take(std::size_t most, const std::optional<GameKey>& like = {});
  std::vector<GameKey> take_wanted(const PairingFilter& is_wanted);
  void finish(std::vector<GameRecord> games);
  void give_back(const std::vector<GameKey>& keys);

  bool has_games_in_play();

  /// Has the machines abandon its games in play. It gets no more.
  void drop();
  std::stop_token dropped() const { return drop_.get_token(); }
  /// Has the machines let go of it, which drops any games in play.
  void begin_leaving();
  bool is_over() const { return is_leaving_ || drop_.stop_requested(); }

  /// One of its courts on this machine, if possible the one that `thread` had last. Null if all
  /// that it may have are in use.
  std::unique_ptr<Court> borrow_court(int thread);
  /// A court that has failed is returned as null.
  void return_court(std::unique_ptr<Court> court, int thread);
  /// Gives the bots time to exit. No court may be in use.
  void close_courts();

 private:
  std::vector<GameKey> reserve(std::vector<GameKey> keys);
  /// Ends the reservation of games that took this long in all.
  void settle(std::int64_t games, double seconds);

  Dispatcher& dispatcher_;
  std::stop_source drop_;
  std::atomic<bool> is_leaving_{false};

  std::mutex time_mutex_;
  std::int64_t reserved_ = 0;
  double seconds_charged_ahead_ = 0;  ///< For the reserved games.
  double seconds_a_game_ = 1;

  std::mutex courts_mutex_;
  std::multimap<int, std::unique_ptr<Court>> idle_courts_;  ///< By the thread that had it last.
  int courts_ = 0;
  int last_court_number_ = 0;
  bool is_court_awaited_ = false;
};

}  // namespace congkak::arena
