#include "arena/contest/hosting/checking.hpp"

#include <algorithm>
#include <future>
#include <set>

#include "arena/contest/actions/erase_action.hpp"
#include "arena/contest/hosting/checks_turn.hpp"
#include "arena/contest/hosting/upload_check.hpp"
#include "arena/contest/hosting/work_loop.hpp"
#include "arena/games/cores.hpp"
#include "arena/store/hosting/ladder.hpp"
#include "arena/store/run_lock.hpp"

namespace congkak::arena {
namespace {

/// Starts a thread for each check. A team has at most one check at a time, so its uploads keep
/// their order, and it cannot take all the places.
class Checks {
 public:
  Checks(Hosted& hosted, const Database& database, std::stop_token stop)
      : hosted_(hosted), database_(database), stop_(std::move(stop)), turn_(hosted.core_turns()) {}

  /// Returns whether any check is running, or is to be tried again.
  bool step() {
    const bool has_news = collect_ended();
    const std::int64_t changes = change_count(database_);
    const bool is_idle = running_.empty() && failures_.empty();
    if (has_news || is_idle || changes != changes_ || Time::now() >= look_at_) {
      changes_ = changes;
      look_at_ = Time::now() + std::chrono::seconds(1);
      start_those_due();
    }

    hosted_.set_trouble("the check of an upload",
                        failures_.empty() ? "" : failures_.begin()->second.text);
    if (running_.empty() && failures_.empty() && !is_erasing_) return false;
    rest(std::chrono::milliseconds(25), stop_);
    return true;
  }

 private:
  using Time = std::chrono::steady_clock;

  struct RunningCheck {
    std::future<void> end;
    bool runs_alone = false;
  };
  struct FailedCheck {
    std::string text;
    Time::time_point retry_at;
  };

  /// Returns whether any check has ended.
  bool collect_ended() {
    const std::size_t before = running_.size();
    for (auto check = running_.begin(); check != running_.end();) {
      if (check->second.end.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        ++check;
        continue;
      }
      auto ended = running_.extract(check++);
      try {
        ended.mapped().end.get();
        failures_.erase(ended.key());
      } catch (const Interrupted&) {
        throw;
      } catch (const std::exception& error) {
        failures_[ended.key()] = {error.what(), Time::now() + std::chrono::seconds(1)};
      }
    }
    return running_.size() < before;
  }

  /// Builds and checks spend much of their time waiting, so there are more places than cores.
  bool has_place(const ContestSpec& contest) const {
    const std::size_t places = std::max<std::size_t>(4, 2 * hosted_.service_cores.size());
    if (running_.empty()) return true;
    // If checks could fill the disk together, nobody could tell which of them was to blame.
    return running_.size() < places && !running_.begin()->second.runs_alone &&
           has_disk_for_checks(database_, contest, std::ssize(running_) + 1);
  }

  void start_those_due() {
    const auto contest = hosted_.contest();
    is_erasing_ = is_running(hosted_.database_path, kErasureLock);
    if (is_erasing_ || !has_place(*contest)) return;
    std::set<std::int64_t> teams;
    for (const StoredUpload& upload : check_queue(database_, contest->name)) {
      if (!teams.insert(upload.team).second || running_.contains(upload.team)) continue;
      const auto failure = failures_.find(upload.team);
      if (failure != failures_.end() && Time::now() < failure->second.retry_at) continue;
      // A neighbour may have taken the memory that it lacked.
      const bool runs_alone = upload.memory_failures > 0;
      if ((runs_alone && !running_.empty()) || !has_place(*contest)) continue;
      const auto check = [this, contest, upload] {
        const std::lock_guard core(turn_);
        check_upload(*Database::open_to_write(hosted_.database_path), *contest, upload, hosted_.log,
                     stop_, [this](Child& build) { turn_.give_way(build); });
      };
      running_[upload.team] = {std::async(std::launch::async, check), runs_alone};
    }
    std::erase_if(failures_, [&](const auto& failure) { return !teams.contains(failure.first); });
  }

  Hosted& hosted_;
  const Database& database_;
  std::stop_token stop_;
  std::int64_t changes_ = 0;  ///< The change_count() when the queue was last read.
  Time::time_point look_at_;  ///< When to read the queue again, even if it has not changed.
  bool is_erasing_ = false;
  ChecksTurn turn_;
  std::map<std::int64_t, FailedCheck> failures_;  ///< By team, as is `running_`.
  std::map<std::int64_t, RunningCheck> running_;  ///< Last, since it waits for the threads.
};

}  // namespace

void check_uploads(Hosted& hosted, const Database& database, const std::stop_token& stop) {
  keep_this_thread_on(hosted.service_cores);  // The checks' threads and processes inherit this.
  Checks checks(hosted, database, stop);
  work_until_stopped(hosted, "checking", database, [&] { return checks.step(); }, INT64_MAX, stop);
}

void check_waiting_uploads(const Database& database, const ContestSpec& contest,
                           const Hosted::Log& log, const std::stop_token& stop) {
  if (waiting_uploads(database, contest.name).empty() || is_running(database.path(), "a host"))
    return;
  const RunLock lock(database.path(), "a host");
  for (const StoredUpload& upload : waiting_uploads(database, contest.name))
    check_upload(database, contest, upload, log, stop);
}

}  // namespace congkak::arena
