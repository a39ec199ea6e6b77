#pragma once

#include <map>

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/teams.hpp"
#include "arena/formats/ladder.hpp"
#include "arena/tournament/driver.hpp"
#include "arena/tournament/late_admission.hpp"
#include "arena/tournament/standings/live_ratings.hpp"

namespace congkak::arena {

/// A contest's ladder, as the driver runs it. Planning takes time for every team, so the job keeps
/// its segment from one run to the next, and a new version joins that segment even while it is in
/// play. It plans again only after a ruling, a renaming, a failure or a pause.
class LadderJob final : public Job {
 public:
  /// `spec` has the ladder's settings and no bots. `contest` must outlive this.
  LadderJob(const ContestSpec& contest, TournamentSpec spec, const std::string& database_path,
            std::stop_token stop);

  Plan plan(const Database* results) override;
  /// Throws TournamentChanged if the stored ladder has other settings.
  std::shared_ptr<const Segment> begin(const Database& results) override;
  NextStep store(const Database& results, const Segment& segment,
                 const FinishedGames& finished) override;
  NextStep amend(const Database& results, GameQueue& queue) override;
  bool end(const Database& results, const Segment& segment, bool ran_out) override;

  /// Whether the last run has played all that was owed.
  bool is_resting() const { return is_resting_; }
  /// For a ladder that rests. Marks it as finished once its ratings are exact, and returns whether
  /// they are.
  bool finish(const Database& database);

  /// Plays on without this version, until it is fit again or its team sends another.
  void leave_out(const UnfitBot& unfit);
  /// A sentence for each version that is left out; empty if none is.
  std::string trouble() const;

 private:
  struct LeftOut {
    PlannedEntry planned;
    std::string problem;
  };

  std::optional<int> version_to_play(const Database& database, const Team& team);
  void plan_afresh(const Database& database);
  /// The bots that are no longer left out.
  std::vector<std::string> try_left_out();
  /// Returns false if more has changed than it can take in. `queue` is null between runs.
  bool take_in_changes(const Database& database, GameQueue* queue);
  bool take_in(const Database& database, const StoredTeam& team, GameQueue* queue);
  void swap_version(const std::string& bot, const std::optional<PlannedEntry>& planned,
                    const Ladder::Past& past);

  const ContestSpec& contest_;
  const TournamentSpec spec_;
  std::stop_token stop_;
  LateAdmission admission_;
  std::map<std::string, LeftOut> left_out_;  ///< By bot.
  std::int64_t next_try_ = 0;                ///< The Unix time for trying them.

  StoredTournament ladder_;  ///< As it was planned, without its entries.
  TeamsMark mark_;           ///< The segment has all changes up to here.
  std::shared_ptr<Segment> segment_;
  Ladder* schedule_ = nullptr;              ///< The segment's.
  std::map<std::int64_t, int> by_version_;  ///< The indexes of the segment's bots.
  std::map<std::string, int> playing_;      ///< Those that have not left, by name.
  /// No game of the segment has been lost, so that another run can go on with it.
  bool is_segment_whole_ = false;
  bool has_missed_change_ = false;  ///< There is a change that the queue will not play.
  bool is_resting_ = false;
  std::optional<LiveRatings> ratings_;
};

}  // namespace congkak::arena
