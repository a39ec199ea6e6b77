#include "arena/contest/hosting/hosted_play.hpp"

#include <algorithm>

#include "arena/contest/actions/erase_action.hpp"
#include "arena/contest/references.hpp"
#include "arena/contest/teams.hpp"
#include "arena/processes/program/version.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/ladder.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/stored_copies.hpp"
#include "arena/store/submissions.hpp"
#include "arena/store/teams.hpp"
#include "arena/store/versions.hpp"
#include "arena/tournament/run.hpp"

namespace congkak::arena {

int local_games_at_once(const Hosted& hosted, const RunOptions& run) {
  const int cores = static_cast<int>(hosted.game_cores.size());
  const auto local = std::ranges::find_if(run.machines, &MachineSpec::is_local);
  const int listed = local != run.machines.end() ? local->cores.value_or(cores) : cores;
  return std::min({run.concurrency.value_or(cores), listed, cores});
}

HostedPlay::HostedPlay(const Means& means, std::string name)
    : hosted_(means.hosted),
      contest_(means.contest),
      database_(means.database),
      stop_(means.stop),
      pool_(means.pool),
      name_(std::move(name)) {}

void HostedPlay::add_trouble(const std::string& text) {
  trouble_ += (trouble_.empty() ? "" : ". ") + text;
}

bool HostedPlay::attempt(const std::function<bool()>& play) {
  constexpr std::int64_t kSecondsToRetry = 5;
  trouble_.clear();
  bool is_done = true;
  try {
    is_done = play();
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    add_trouble(error.what());
  }
  hosted_.set_trouble(name_, trouble_);
  retry_at_ = trouble_.empty() ? INT64_MAX : unix_now() + kSecondsToRetry;
  return is_done;
}

std::string HostedPlay::teams_stamp() const {
  return entrants_stamp(database_) + std::to_string(names_stamp(database_));
}

bool HostedPlay::leave_out_damaged(TournamentSpec& spec) {
  return std::erase_if(spec.bots, [&](const BotSpec& bot) {
           if (!bot.submitted || is_reference(contest_, bot.name)) return false;
           const BotVersion version = find_submission(database_, *bot.submitted);
           const auto damage = find_damage(program_of(database_, version).dir,
                                           load_copy(database_, version.folder).files);
           if (damage) {
             add_trouble(fmt::format(
                 "{} goes on without {}, whose stored copy is damaged: {}; put that back, or "
                 "submit the same files again",
                 spec.name, in_quotes(bot.name), *damage));
           }
           return damage.has_value();
         }) > 0;
}

bool HostedPlay::run_without_damaged(TournamentSpec spec) {
  try {
    return run(spec);
  } catch (const Failure&) {
    if (!leave_out_damaged(spec)) throw;
  }
  const bool has_team = spec.bots.size() > spec.format.references.size();
  return !has_team || spec.bots.size() < 2 || run(spec);
}

TournamentSpec HostedPlay::for_pool(TournamentSpec spec) const {
  spec.run.concurrency = local_games_at_once(hosted_, spec.run);
  spec.run.usable_cores = static_cast<int>(hosted_.game_cores.size());
  spec.run.machines = {MachineSpec{}};  // The pool has the contest's machines already.
  return spec;
}

void HostedPlay::run(Job& job) {
  began_ = Time::now();
  drive(job, hosted_.database_path, &pool_, stop_, *this);
}

void HostedPlay::show_trouble(const std::string& text) {
  trouble_ = text;
  hosted_.set_trouble(name_, trouble_);
}

bool HostedPlay::run(TournamentSpec spec) {
  spec = for_pool(std::move(spec));
  began_ = Time::now();
  return !run_tournament(spec, {hosted_.database_path, hosted_.database_path}, stop_, *this, &pool_)
              .tournament.finished.empty();
}

/// Planning takes longer in a large field, so play goes on for a multiple of that.
void HostedPlay::on_start(const Plan& /*plan*/) {
  may_pause_at_ = Time::now() + 3 * (Time::now() - began_);
  hosted_.set_trouble(name_, trouble_);
}

bool HostedPlay::wants_pause() {
  if (hosted_.is_short_of_disk() || is_running(hosted_.database_path, kErasureLock)) return true;
  return Time::now() >= may_pause_at_ && is_plan_out_of_date();
}

void HostedPlay::on_warning(const std::string& warning) {
  if (warned_.insert(warning).second) hosted_.log(warning);
}

}  // namespace congkak::arena
