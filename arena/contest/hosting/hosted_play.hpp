#pragma once

#include <set>

#include "arena/common/moment.hpp"
#include "arena/contest/hosting/hosted.hpp"
#include "arena/machines/pool.hpp"
#include "arena/store/database.hpp"
#include "arena/tournament/driver.hpp"
#include "arena/tournament/observer.hpp"

namespace congkak::arena {

/// One part of a host's play: the ladder, the stages or a challenge. Each has a thread and a
/// connection of its own, so trouble in one does not hold up the others. They share the pool.
class HostedPlay : private RunObserver {
 public:
  /// What a part works with. It all outlives the part.
  struct Means {
    Hosted& hosted;
    Pool& pool;
    const ContestSpec& contest;
    const Database& database;
    std::stop_token stop;
  };

  /// `name` is what its trouble is shown under.
  HostedPlay(const Means& means, std::string name);

  /// Plays what is due. Returns whether there may be more to do.
  virtual bool step() = 0;
  /// The Unix time for the next step, if nothing changes before.
  std::int64_t wake_at = INT64_MAX;

 protected:
  /// Returns whether `play` has done all that it can for now. What it could not do is shown as the
  /// part's trouble, and is tried again soon: see is_retry_due().
  bool attempt(const std::function<bool()>& play);
  bool is_retry_due() const { return unix_now() >= retry_at_; }

  /// Returns whether the tournament is finished.
  bool run(TournamentSpec spec);
  /// The same settings, for a run in the host's pool.
  TournamentSpec for_pool(TournamentSpec spec) const;
  /// Runs a job whose spec is for_pool().
  void run(Job& job);
  /// Replaces the trouble that is shown, also during a run.
  void show_trouble(const std::string& text);
  /// For gauntlets, in which no team's games depend on another team.
  bool run_without_damaged(TournamentSpec spec);
  /// Takes the teams whose stored copies are damaged out of `spec`. Returns whether there were any.
  bool leave_out_damaged(TournamentSpec& spec);
  /// Asked during a run. If it is, the games in play are finished, and the run returns.
  virtual bool is_plan_out_of_date() = 0;

  /// Logs each text only once.
  void on_warning(const std::string& warning) override;
  /// Differs after any change to who plays with which version.
  std::string teams_stamp() const;

  Hosted& hosted_;
  const ContestSpec& contest_;
  const Database& database_;
  std::stop_token stop_;
  std::string trouble_;
  std::int64_t retry_at_ = INT64_MAX;  ///< A Unix time.

 private:
  using Time = std::chrono::steady_clock;

  void on_start(const Plan& plan) override;
  bool wants_pause() override;
  int times_signalled() const override { return hosted_.times_signalled(); }
  void add_trouble(const std::string& text);

  Pool& pool_;
  std::string name_;
  Time::time_point began_, may_pause_at_;
  std::set<std::string> warned_;
};

std::unique_ptr<HostedPlay> make_ladder_play(const HostedPlay::Means& means);
std::unique_ptr<HostedPlay> make_stage_play(const HostedPlay::Means& means);
std::unique_ptr<HostedPlay> make_challenge_play(const HostedPlay::Means& means);

/// How many games the host itself plays at once, under these options.
int local_games_at_once(const Hosted& hosted, const RunOptions& run);

}  // namespace congkak::arena
