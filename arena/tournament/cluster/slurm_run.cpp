#include "arena/tournament/cluster/slurm_run.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/words.hpp"
#include "arena/tournament/cluster/shard_folder.hpp"
#include "arena/tournament/cluster/slurm.hpp"
#include "arena/tournament/driver.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

constexpr int kMostEmptyArrays = 3;

/// Whether a task waits for an unusual reason, such as a partition that is down.
bool needs_attention(std::string_view reason) {
  constexpr std::array kUsual{"",          "None",      "Priority",
                              "Resources", "BeginTime", "JobArrayTaskLimit"};
  return std::ranges::count(kUsual, reason) == 0;
}

/// Waits until none of our tasks is left. With `cancel`, or once a stop is requested, it cancels
/// them. `show` is called after each look at the queue.
void await_tasks(const SlurmJobs& jobs, bool cancel, const std::stop_token& stop,
                 const std::function<void(const SlurmJobs::Queue&)>& show) {
  const auto start = SteadyClock::now();
  auto last_answer = start;
  while (true) {
    cancel = cancel || stop.stop_requested();
    const auto queue = jobs.queue();
    const auto now = SteadyClock::now();
    if (queue && queue->empty()) return;
    if (cancel) jobs.cancel();
    if (queue) {
      last_answer = now;
      show(*queue);
    } else if (now - last_answer > (cancel ? 10s : 600s)) {
      throw Failure(
          "Slurm does not answer `squeue`; any tasks that still run are cancelled, and their games "
          "merged, by the next run on Slurm");
    }
    // The controller serves a whole cluster, so the longer we wait, the less often we ask it.
    const auto next =
        now + std::clamp<SteadyClock::duration>((now - start) / 20, 500ms, cancel ? 2s : 30s);
    while (SteadyClock::now() < next && (cancel || !stop.stop_requested()))
      std::this_thread::sleep_for(50ms);
  }
}

/// Returns the number of games played.
std::int64_t play_in_arrays(const Database& database, const Plan& plan, std::int64_t tournament,
                            SlurmJobs& jobs, const ShardFolder& folder, const std::string& script,
                            const std::stop_token& stop, RunObserver& observer) {
  RunProgress progress{.stored_before = plan.stored, .planned = plan.planned};
  std::int64_t merged = 0;
  for (int empty_arrays = 0; !settle(database, tournament) && !stop.stop_requested();) {
    const std::vector<int> shards = folder.prepare(load_tournament(database, tournament));
    if (shards.empty()) continue;  // a ruling has just finished it
    if (empty_arrays == kMostEmptyArrays) {
      throw Failure(fmt::format("the tasks have ended {} times in a row without playing a game. {}",
                                empty_arrays, folder.log_tail_of(shards.front())));
    }
    const std::string job =
        jobs.submit(plan.spec.run.slurm, shards, plan.spec.run.concurrency.value_or(1),
                    folder.path(), script, stop);
    observer.on_note(fmt::format("{}: submitted Slurm job {}, with {} for {}", plan.spec.name, job,
                                 counted(std::ssize(shards), "task"),
                                 counted(*plan.planned - plan.stored - merged, "game")));
    await_tasks(jobs, false, stop, [&](const SlurmJobs::Queue& queue) {
      progress.played = std::max(progress.played, merged + folder.games_played());
      progress.status =
          fmt::format("{} running, {} waiting", counted(queue.running, "task"), queue.waiting);
      if (!queue.reason.empty()) progress.status += " (" + queue.reason + ")";
      if (queue.running == 0 && needs_attention(queue.reason)) {
        observer.on_warning(
            fmt::format("Slurm holds the tasks back for the reason {}, which waiting may not end; "
                        "`scontrol show job {}` says more, and Ctrl-C cancels them",
                        queue.reason, job));
      }
      observer.on_progress(progress);
    });
    const std::int64_t added = folder.collect();
    merged += added;
    empty_arrays = added > 0 ? 0 : empty_arrays + 1;
  }
  return merged;
}

}  // namespace

RunResult run_on_slurm(const TournamentSpec& spec, const std::string& database_path,
                       const std::string& task_command, const std::stop_token& stop,
                       RunObserver& observer) {
  // The workers are on the nodes, so this machine's cores and limits do not matter.
  TournamentSpec here = spec;
  here.run.concurrency = 1;
  Planner planner(here, database_path, stop);
  const std::string identity = fs::weakly_canonical(fs::absolute(database_path));
  const std::string name = fmt::format("congkak-{:016x}", hash_fields({identity, spec.name}));
  SlurmJobs jobs(name);

  Run run = open_run(
      database_path, [&](const Database* results) { return planner.plan(results, results); }, stop);
  const Database& database = *run.database;
  const ShardFolder folder(database, spec, name);
  jobs.keep_cluster_in(folder.path() + "/cluster");
  // If an earlier run was killed, its tasks may still be running.
  await_tasks(jobs, true, stop, [&, noted = false](const SlurmJobs::Queue&) mutable {
    if (!std::exchange(noted, true)) observer.on_note("Stopping the tasks of an earlier run.");
  });
  run.played = folder.collect();

  auto [plan, tournament] = planner.plan_and_store(&database, database);
  plan.spec.run.concurrency = spec.run.concurrency;
  for (const auto& warning : plan.warnings) observer.on_warning(warning);
  run.played += play_in_arrays(database, plan, tournament.id, jobs, folder,
                               folder.write_script(task_command), stop, observer);
  folder.remove();
  tournament = require_tournament(database, spec.name);
  return {std::move(run.database), std::move(tournament), run.played};
}

}  // namespace congkak::arena
