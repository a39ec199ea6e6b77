#include <algorithm>

#include "arena/contest/hosting/hosted_play.hpp"
#include "arena/contest/hosting/ladder_job.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/lookups.hpp"
#include "arena/store/rulings.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/tournament/tournament_changed.hpp"

namespace congkak::arena {
namespace {

class LadderPlay final : public HostedPlay {
 public:
  explicit LadderPlay(const Means& means) : HostedPlay(means, "play on the ladder") {}

  bool step() override {
    const std::string teams = teams_stamp();
    const bool has_news = played_ != teams + ladder_stamp() || is_retry_due();
    if (has_news) {
      played_ = attempt([&] { return play_ladder(); }) ? teams + ladder_stamp() : "";
      is_rated_ = false;
    }
    // A large ladder's ratings take a while, and an upload must not wait for them.
    if (!is_rated_ && job_ && job_->is_resting()) is_rated_ = job_->finish(database_);
    const bool awaits_ratings = !is_rated_ && job_ && job_->is_resting();
    wake_at = awaits_ratings ? unix_now() + 1 : retry_at_;
    return has_news;
  }

 private:
  bool is_plan_out_of_date() override {
    if (const std::string now = job_->trouble(); now != trouble_) show_trouble(now);
    return hosted_.contest().get() != &contest_;
  }

  /// Differs once the ladder has been deleted or set aside.
  std::string ladder_stamp() const {
    return find_tournament_name(database_, contest_.ladder.tournament.name) ? "+" : "-";
  }

  /// Returns whether every version has had its games.
  bool play_ladder() {
    if (!job_) {
      TournamentSpec spec = for_pool(contest_.ladder.tournament);
      spec.format = {.name = "ladder", .settings = {{"games", contest_.hosting.ladder_games}}};
      spec.bots.clear();
      job_.emplace(contest_, std::move(spec), hosted_.database_path, stop_);
    }
    trouble_ = job_->trouble();
    try {
      run(*job_);
    } catch (const TournamentChanged&) {
      start_ladder_afresh();
    } catch (const UnfitBot& unfit) {
      // Every team has to play the references, so the ladder cannot do without one.
      if (is_reference(contest_, unfit.entry->entry.version.name)) throw;
      job_->leave_out(unfit);
    }
    trouble_ = job_->trouble();
    return job_->is_resting();
  }

  /// Games under other rules or another time cannot be rated with the new ones.
  void start_ladder_afresh() {
    Transaction transaction(database_);
    const std::string news =
        "the ladder's settings have changed, so it starts afresh; its games are kept as " +
        set_aside(database_, require_tournament(database_, contest_.ladder.tournament.name));
    record_action(database_, contest_.name, "redo", news);
    transaction.commit();
    hosted_.log(news);
  }

  std::optional<LadderJob> job_;
  std::string
      played_;  ///< What the ladder depends on, when it was last played as far as it could be.
  bool is_rated_ = false;
};

}  // namespace

std::unique_ptr<HostedPlay> make_ladder_play(const HostedPlay::Means& means) {
  return std::make_unique<LadderPlay>(means);
}

}  // namespace congkak::arena
