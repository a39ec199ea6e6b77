#include "arena/machines/pool.hpp"

#include <sched.h>

#include <algorithm>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/games/cores.hpp"
#include "arena/machines/remote/remote_worker.hpp"

namespace congkak::arena {
namespace {

/// The allowed cores, starting from the one that this thread is on, so that two arenas tend to
/// choose different ones.
std::vector<int> cores_from_here() {
  std::vector<int> cores = allowed_cores();
  const auto here = std::ranges::find(cores, sched_getcpu());
  if (here != cores.end()) std::ranges::rotate(cores, here);
  return cores;
}

void end_together(std::vector<std::unique_ptr<RemoteWorker>>& workers) {
  for (const auto& worker : workers) worker->request_stop();
  workers.clear();
}

}  // namespace

Pool::Pool(std::vector<int> cores, int usable_cores, TurnLock* core_turns)
    : local_options_{
          .cores = std::move(cores), .usable_cores = usable_cores, .core_turns = core_turns} {}

Pool::Pool() : Pool(cores_from_here(), usable_core_count()) {}

Pool::~Pool() { end_together(workers_); }

void Pool::set_machines(const std::vector<MachineSpec>& machines, int local_games) {
  std::optional<LocalOptions> local;
  std::vector<std::unique_ptr<RemoteWorker>> old_workers;
  std::unique_lock lock(mutex_);
  old_workers.swap(workers_);
  for (const MachineSpec& machine : machines) {
    if (machine.is_local()) {
      local = local_options_;
      local->name = machine.name.empty() ? name_of_this_host() : machine.name;
      local->threads = local_games;
      continue;
    }
    raise_file_limit();
    for (int task = 0; task < (machine.slurm ? machine.slurm->tasks : 1); ++task) {
      const auto old = std::ranges::find_if(
          old_workers, [&](const auto& one) { return one && one->is_for(machine, task); });
      workers_.push_back(old != old_workers.end()
                             ? std::move(*old)
                             : std::make_unique<RemoteWorker>(dispatcher_, machine, task));
    }
  }
  std::unique_ptr<LocalMachine> old_local;
  if (local_ && local != local_->options()) old_local = std::move(local_);
  is_changing_ = true;
  lock.unlock();

  // These may take a while to end, so the runs must not wait for them.
  std::erase(old_workers, nullptr);
  end_together(old_workers);
  old_local.reset();
  log().remove_presence(this);
  if (local)
    log().set_presence(this, {local->name, "ready", local->threads,
                              has_workers() ? facts_of_this_machine().speed : 0});

  lock.lock();
  is_changing_ = false;
  if (local && !local_) local_ = std::make_unique<LocalMachine>(dispatcher_, *local);
}

bool Pool::has_workers() const {
  const std::lock_guard lock(mutex_);
  return !workers_.empty();
}

Pool::Stay::Stay(Pool& pool, GameFeed& feed, RunTerms terms, std::int64_t games_left)
    : pool_(pool), run_(feed, std::move(terms), pool.dispatcher_) {
  run_.games_left = games_left;
  const auto released = std::make_shared<std::promise<void>>();
  released_ = released->get_future();
  pool_.dispatcher_.add({&run_, [released](PooledRun*) { released->set_value(); }});
}

Pool::Stay::~Stay() {
  pool_.dispatcher_.remove(run_);
  run_.begin_leaving();
  released_.wait();
  try {
    run_.close_courts();
  } catch (const std::exception& error) {
    pool_.log().note_trouble(name_of_this_host(), error.what());
  }
}

void Pool::Stay::require_machine() const {
  const std::lock_guard lock(pool_.mutex_);
  if (pool_.local_ || pool_.is_changing_) return;
  std::set<std::string> reasons;
  for (const auto& worker : pool_.workers_) {
    const std::optional<std::string> reason = worker->why_hopeless(run_);
    if (reason) reasons.insert(*reason);
    if (!reason && worker->is_needed_for(run_.games_left)) return;
  }
  if (reasons.empty()) return;
  std::string text = "no machine can play:";
  for (const std::string& reason : reasons) text += "\n  " + reason;
  throw Failure(text);
}

}  // namespace congkak::arena
