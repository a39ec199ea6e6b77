#include "arena/cluster/slurm_run.hpp"

#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "arena/base/errors.hpp"
#include "arena/base/files.hpp"
#include "arena/base/hash.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/words.hpp"
#include "arena/cluster/merge.hpp"
#include "arena/cluster/shard_folder.hpp"
#include "arena/cluster/slurm.hpp"
#include "arena/output/console.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/tournament/progress.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

constexpr int kMostFruitlessArrays = 3;

/// Waits until no task of ours is left, and on Ctrl-C or with `cancel` sees to that. `show` is
/// called after each look at the queue.
void await_tasks(const SlurmJobs& jobs, bool cancel,
                 const std::function<void(SlurmJobs::Queue)>& show) {
  const auto start = SteadyClock::now();
  auto last_answer = start;
  while (true) {
    cancel = cancel || interrupted();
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
          "merged, by the next `congkak run --slurm`");
    }
    // The controller serves a whole cluster, so it is asked ever more rarely.
    const auto next =
        now + std::clamp<SteadyClock::duration>((now - start) / 20, 500ms, cancel ? 2s : 30s);
    while (SteadyClock::now() < next && (cancel || !interrupted()))
      std::this_thread::sleep_for(50ms);
  }
}

/// Returns the number of games played.
std::int64_t play_in_arrays(const Database& database, const Plan& plan, const SlurmJobs& jobs,
                            const ShardFolder& folder) {
  const StoredTournament tournament = store_plan(database, plan);
  Progress progress(plan.stored);
  std::int64_t merged = 0;
  for (int fruitless = 0; !settle_merged(database, plan.spec.name) && !interrupted();) {
    const std::vector<int> shards = folder.prepare(tournament);
    if (fruitless == kMostFruitlessArrays) {
      throw Failure(fmt::format("the tasks have ended {} times in a row without playing a game. {}",
                                fruitless, folder.last_words_of(shards.front())));
    }
    const std::string job = jobs.submit(plan.spec.slurm, shards, plan.spec.concurrency.value_or(1),
                                        folder.path(), folder.write_script());
    note(fmt::format("{}: submitted Slurm job {}, with {} for {}", plan.spec.name, job,
                     counted(std::ssize(shards), "task"),
                     counted(*plan.planned - plan.stored - merged, "game")));
    await_tasks(jobs, false, [&](SlurmJobs::Queue queue) {
      progress.add(std::max<std::int64_t>(merged + folder.games_played() - progress.played(), 0),
                   0);
      progress.show(plan.planned, fmt::format("{} running, {} waiting",
                                              counted(queue.running, "task"), queue.waiting));
    });
    const std::int64_t added = folder.collect();
    merged += added;
    fruitless = added > 0 ? 0 : fruitless + 1;
  }
  return merged;
}

}  // namespace

RunResult run_on_slurm(const TournamentSpec& spec, const std::string& database_path) {
  // The tables are on the nodes, so this machine's cores and limits do not matter.
  TournamentSpec here = spec;
  here.concurrency = 1;
  plan_tournament(here, {database_path, database_path});
  const std::string identity = fs::weakly_canonical(fs::absolute(database_path));
  const SlurmJobs jobs(fmt::format("congkak-{:016x}", hash_fields({identity, spec.name})));

  take_over_signals();
  RunResult result{.database = Database::open_to_write(database_path)};
  const Database& database = *result.database;
  const RunLock lock(database_path, spec.name);
  const ShardFolder folder(database, spec);
  if (fs::exists(folder.path())) {  // an earlier run was killed, and its tasks may not have been
    await_tasks(jobs, true,
                [](SlurmJobs::Queue) { show_status("Stopping the tasks of an earlier run"); });
    result.played = folder.collect();
  }
  Plan plan = Planner(here, database_path).plan(&database, &database);
  plan.spec.concurrency = spec.concurrency;
  for (const auto& warning : plan.warnings) warn(warning);
  result.played += play_in_arrays(database, plan, jobs, folder);
  folder.remove();
  result.tournament = require_tournament(database, spec.name);
  return result;
}

}  // namespace congkak::arena
