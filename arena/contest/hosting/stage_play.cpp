#include <algorithm>

#include "arena/contest/enrolment.hpp"
#include "arena/contest/hosting/hosted_play.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/overviews.hpp"

namespace congkak::arena {
namespace {

class StagePlay final : public HostedPlay {
 public:
  explicit StagePlay(const Means& means) : HostedPlay(means, "play in the stages") {}

  bool step() override {
    stamp_ = teams_stamp();
    const std::int64_t deadline = next_deadline();
    wake_at =
        std::min(retry_at_, deadline == INT64_MAX ? deadline : std::max(deadline, unix_now()) + 1);
    const std::string now = stamp_ + stages_stamp(database_) + std::to_string(deadline);
    if (played_ == now && !is_retry_due()) return false;
    played_ = attempt([&] { return play_due_stages(deadline); }) ? now : "";
    return true;
  }

 private:
  bool is_plan_out_of_date() override {
    return teams_stamp() != stamp_ || hosted_.contest().get() != &contest_;
  }

  /// The Unix time of the first deadline for which work may still arrive.
  std::int64_t next_deadline() const {
    for (const std::int64_t deadline : all_deadlines(database_, contest_)) {
      // The extra second lets the server accept the connections of the last moment.
      if (unix_now() <= deadline + 1 || hosted_.pending_requests.any_begun_by(deadline))
        return deadline;
    }
    return INT64_MAX;
  }

  /// Returns whether all that are due before `deadline` are finished.
  bool play_due_stages(std::int64_t deadline) {
    // Planning reads every team, and each upload comes here.
    if (are_all_stages_ahead(database_, contest_, deadline)) return true;
    const auto start = std::chrono::steady_clock::now();
    bool has_played = false;
    const auto is_wanted = [&](const StagePlan& plan) {
      if (plan.needs_redo) on_warning(plan.tournament.name + " is out of date: " + plan.reason);
      return plan.is_due && !plan.needs_redo && plan.state != StagePlan::State::finished;
    };
    const auto play = [&](const TournamentSpec& spec) {
      return has_played = spec.format.references.empty() ? run(spec) : run_without_damaged(spec);
    };
    if (!play_stages(database_, contest_, deadline, is_wanted, play, hosted_.log)) return false;
    // In a large contest, uploads come faster than the stages can be planned.
    if (!has_played && count_teams(database_, contest_.name) > kManyTeams)
      rest(std::chrono::duration_cast<std::chrono::milliseconds>(
               10 * (std::chrono::steady_clock::now() - start)),
           stop_);
    if (!has_played || !trouble_.empty()) return true;
    if (const auto warning = strays_warning(database_, contest_)) on_warning(*warning);
    hosted_.log("the due stages are played, and stay hidden until they are published");
    return true;
  }

  std::string stamp_;  ///< teams_stamp() when the step began.
  std::string
      played_;  ///< What the stages depend on, when they were last played as far as they could be.
};

}  // namespace

std::unique_ptr<HostedPlay> make_stage_play(const HostedPlay::Means& means) {
  return std::make_unique<StagePlay>(means);
}

}  // namespace congkak::arena
