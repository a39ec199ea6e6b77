#include "arena/tournament/driver.hpp"

#include <algorithm>
#include <thread>

#include "arena/common/stop.hpp"
#include "arena/games/transcript.hpp"
#include "arena/store/games.hpp"

namespace congkak::arena {
namespace {

/// A `kill -9` loses only the games finished within this interval, which are then played again.
constexpr std::chrono::milliseconds kCommitEvery{200};

bool ended_in_fault(const GameRecord& game) { return is_fault(game.outcome.reason); }

/// Takes out the games with a fault, and the others of their pairs. Returns how many.
std::size_t drop_faults(std::vector<GameRecord>& games) {
  std::set<GameKey> dropped;
  for (const GameRecord& game : games) {
    if (!ended_in_fault(game)) continue;
    GameKey key = game.outcome.key;
    dropped.insert(key);
    key.number ^= 1;
    dropped.insert(key);
  }
  return std::erase_if(games,
                       [&](const GameRecord& game) { return dropped.contains(game.outcome.key); });
}

RunTerms terms_of(const Plan& plan, const Pool& pool, const RunObserver& observer) {
  const RunOptions& run = plan.spec.run;
  const Purpose& purpose = plan.spec.purpose;
  RunTerms terms{
      .court = {.batch = run.batch,
                .restart = run.restart,
                .freeze = plan.freeze,
                .most_processes = plan.processes_per_court,
                .most_transcript_bytes = run.most_transcript_bytes,
                .times_signalled = [&observer] { return observer.times_signalled(); }},
      .most_local_courts = plan.concurrency,
      .keeps_pairs = pool.has_workers(),
      .sandbox = run.sandbox,
      .protections = plan.protections,
      .secrets = plan.secrets,
      .account = {std::string(to_string(purpose.role)), std::to_string(purpose.team.value_or(0))}};
  if (!run.transcripts.empty()) {
    terms.court.transcripts = run.transcripts + "/" + as_file_name(plan.spec.name);
    if (run.shard) terms.court.transcripts += fmt::format("/shard-{}", run.shard->index);
  }
  return terms;
}

class Driver {
 public:
  Driver(Job& job, const Database& database, Pool* pool, std::stop_token stop,
         RunObserver& observer)
      : job_(job), database_(database), pool_(pool), stop_(std::move(stop)), observer_(observer) {}

  /// Returns the number of games played.
  std::int64_t run() {
    for (bool is_first = true;; is_first = false) {
      const std::shared_ptr<const Segment> segment = job_.begin(database_);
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
    if (pool_ == nullptr) {
      pool_ = &own_pool_.emplace();
      pool_->set_machines(segment.plan.spec.run.machines, segment.plan.concurrency);
    }
    GameQueue queue(segment, stop_);
    progress_.planned = segment.plan.planned;
    Pool::Stay stay(*pool_, queue, terms_of(segment.plan, *pool_, observer_), games_left());
    const auto drop = [&] {
      queue.close();
      stay.run().drop();
    };
    const std::stop_callback on_stop(stop_, drop);
    std::size_t dropped = 0;
    while (true) {
      FinishedGames finished = queue.collect(kCommitEvery);
      // A shutdown signals the bots too, so faults seen after a stop are dropped, not scored.
      if (stop_.stop_requested()) dropped += drop_faults(finished.games);
      for (const auto& warning : finished.warnings) observer_.on_warning(warning);
      require_unchanged_bots(segment.plan);
      NextStep next = store(segment, finished);
      follow_own_machines();
      if (finished.error) std::rethrow_exception(finished.error);
      if (finished.last && !progress_.machines.empty()) observer_.on_progress(progress_);
      if (finished.last) return finished.exhausted && dropped == 0;
      if (next == NextStep::play_on) next = job_.amend(database_, queue);
      stay.run().games_left = games_left();
      stay.require_machine();
      observer_.on_progress(progress_);
      paused_ = paused_ || observer_.wants_pause();
      if (next == NextStep::drop_games_in_play) drop();
      if (next == NextStep::finish_games_in_play || paused_) queue.close();
    }
  }

  std::int64_t games_left() const {
    return progress_.planned
               ? std::max<std::int64_t>(
                     *progress_.planned - progress_.stored_before - progress_.played, 1)
               : kOpenEnded;
  }

  /// A pool that runs share is followed by whoever made it.
  void follow_own_machines() {
    if (!own_pool_ || !own_pool_->has_workers()) return;
    for (const auto& warning : own_pool_->log().take_warnings()) observer_.on_warning(warning);
    progress_.machines = own_pool_->log().statuses();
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
  Pool* pool_;
  std::optional<Pool> own_pool_;
  std::stop_token stop_;
  RunObserver& observer_;
  RunProgress progress_;
  bool paused_ = false;
  std::chrono::steady_clock::time_point next_check_;
};

}  // namespace

bool store_unless_ruled(const Database& results, const StoredTournament& tournament,
                        const Segment& segment, const std::vector<GameRecord>& games,
                        const std::function<void()>& store_more) {
  if (games.empty()) return !has_new_ruling(results, tournament);
  Transaction transaction(results);
  if (has_new_ruling(results, tournament)) return false;
  std::int64_t id = store_games(results, tournament.id, segment.bots.version_ids, games);
  store_more();
  transaction.commit();
  for (const GameRecord& game : games) {
    for (const TranscriptGap& gap : game.transcript_gaps) write_game_id(gap, id);
    ++id;
  }
  return true;
}

Run drive(Job& job, const std::string& database_path, Pool* pool, const std::stop_token& stop,
          RunObserver& observer) {
  const bool is_stored = !database_path.empty();
  const std::string name =
      job.plan(is_stored ? Database::open_to_read(database_path).get() : nullptr).spec.name;
  throw_if_stopped(stop);
  Run run{is_stored ? Database::open_to_write(database_path) : Database::temporary()};
  if (is_stored) run.lock.emplace(database_path, name);
  run.played = Driver(job, *run.database, pool, stop, observer).run();
  return run;
}

}  // namespace congkak::arena
