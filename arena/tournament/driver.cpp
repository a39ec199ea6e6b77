#include "arena/tournament/driver.hpp"

#include <algorithm>
#include <thread>

#include "arena/common/stop.hpp"

namespace congkak::arena {
namespace {

/// A `kill -9` loses only the games finished within this interval, which are then played again.
constexpr std::chrono::milliseconds kCommitEvery{200};

bool ended_in_fault(const GameRecord& game) { return is_fault(game.outcome.reason); }

class Driver {
 public:
  Driver(Job& job, const Database& database, const Machine& machine, std::stop_token stop,
         RunObserver& observer)
      : job_(job),
        database_(database),
        machine_(machine),
        stop_(std::move(stop)),
        observer_(observer) {}

  /// Returns the number of games played.
  std::int64_t run() {
    for (bool is_first = true;; is_first = false) {
      const std::unique_ptr<Segment> segment = job_.begin(database_);
      if (!segment) break;
      if (is_first) observer_.on_start(segment->plan);
      for (const auto& warning : segment->plan.warnings) observer_.on_warning(warning);
      progress_.stored_before = segment->plan.stored - progress_.played;
      const bool ran_out = play(*segment);
      if (job_.end(database_, *segment, ran_out) || paused_ || stop_.stop_requested()) break;
    }
    return progress_.played;
  }

 private:
  /// Returns whether every game of the schedule was played and given to the job.
  bool play(const Segment& segment) {
    GameQueue queue(segment, stop_);
    std::jthread playing(
        [&](const std::stop_token& drop) { run_machine(segment.plan, queue, drop); });
    const std::stop_callback on_stop(stop_, [&] { playing.request_stop(); });
    std::size_t dropped = 0;
    while (true) {
      FinishedGames finished = queue.collect(kCommitEvery);
      // A shutdown signals the bots too, so faults seen after a stop are dropped, not scored.
      if (stop_.stop_requested()) dropped += std::erase_if(finished.games, ended_in_fault);
      for (const auto& warning : finished.warnings) observer_.on_warning(warning);
      require_unchanged_bots(segment.plan);
      const NextStep next = store(segment, finished);
      if (finished.error) std::rethrow_exception(finished.error);
      if (finished.last) return finished.exhausted && dropped == 0;
      observer_.on_progress(progress_);
      paused_ = paused_ || observer_.wants_pause();
      if (next == NextStep::drop_games_in_play) playing.request_stop();
      if (next == NextStep::finish_games_in_play || paused_) queue.close();
    }
  }

  void run_machine(const Plan& plan, GameQueue& queue, const std::stop_token& drop) const {
    const std::stop_callback on_drop(drop, [&] { queue.close(); });
    try {
      machine_(plan, queue, observer_, drop);
      queue.machine_ended(nullptr);
    } catch (const Interrupted&) {
      queue.machine_ended(nullptr);  // the caller asked for the stop, so this is no error
    } catch (...) {
      queue.machine_ended(std::current_exception());
    }
  }

  NextStep store(const Segment& segment, const FinishedGames& finished) {
    const NextStep next = job_.store(database_, segment, finished);
    if (next == NextStep::drop_games_in_play) return next;
    progress_.played += std::ssize(finished.games);
    progress_.faults += std::ranges::count_if(finished.games, ended_in_fault);
    progress_.planned = finished.planned;
    progress_.status = finished.status;
    return next;
  }

  /// Throws Failure if a bot's files have changed. Calls are skipped so that checking takes at most
  /// 0.5% of the time.
  void require_unchanged_bots(const Plan& plan) {
    const auto start = std::chrono::steady_clock::now();
    if (start < next_check_) return;
    for (const PlannedEntry& planned : plan.entries) {
      if (planned.watch) planned.watch->check_files();
    }
    next_check_ = start + 200 * (std::chrono::steady_clock::now() - start);
  }

  Job& job_;
  const Database& database_;
  const Machine& machine_;
  std::stop_token stop_;
  RunObserver& observer_;
  RunProgress progress_;
  bool paused_ = false;
  std::chrono::steady_clock::time_point next_check_;
};

}  // namespace

Run open_run(const std::string& path, const std::function<Plan(const Database*)>& plan,
             const std::stop_token& stop) {
  const std::string name =
      plan(path.empty() ? nullptr : Database::open_to_read(path).get()).spec.name;
  throw_if_stopped(stop);
  if (path.empty()) return {.database = Database::temporary()};
  return {.database = Database::open_to_write(path), .lock = RunLock(path, name)};
}

Run drive(Job& job, const std::string& database_path, const Machine& machine,
          const std::stop_token& stop, RunObserver& observer) {
  Run run = open_run(database_path, std::bind_front(&Job::plan, &job), stop);
  run.played = Driver(job, *run.database, machine, stop, observer).run();
  return run;
}

}  // namespace congkak::arena
