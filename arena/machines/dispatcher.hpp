#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "arena/common/descriptor.hpp"
#include "arena/machines/fair_share.hpp"
#include "arena/machines/machine_log.hpp"
#include "arena/machines/pooled_run.hpp"

namespace congkak::arena {

class Doorbell;

/// Decides whose games the machines of a pool play next. Any thread may call it.
class Dispatcher {
 public:
  MachineLog log;

  void add(std::shared_ptr<PooledRun> run);
  void remove(const PooledRun& run);
  bool has_one_run() const;

  /// The runs, in the order in which a free core should try them: an urgent one, then the group
  /// that has had the least time, and within it the owner that has had the least.
  std::vector<std::shared_ptr<PooledRun>> runs_in_turn() const;
  /// Games count from when they are taken. Else one run would get all of many free cores.
  void charge(const Account& account, double expected_seconds);
  void correct_charge(const Account& account, double seconds);

  /// Rings every doorbell, because a run has games again, or is over.
  void wake_machines();

 private:
  friend class Doorbell;

  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<PooledRun>> runs_;
  FairShare groups_;
  std::map<std::string, FairShare> owners_;  ///< By group.
  std::set<const Doorbell*> doorbells_;
};

/// Wakes one thread of a machine. A ring is kept until it is heard, so none is lost.
class Doorbell {
 public:
  /// It also rings when a stop is requested.
  Doorbell(Dispatcher& dispatcher, const std::stop_token& stop);
  ~Doorbell();
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;

  void ring() const;
  /// Readable while a ring has not been heard.
  int fd() const { return event_.get(); }
  /// Without `longest`, it waits for a ring however long that takes.
  void wait(std::optional<std::chrono::milliseconds> longest = {}) const;

 private:
  Dispatcher& dispatcher_;
  Descriptor event_;
  std::stop_callback<std::function<void()>> on_stop_;
};

}  // namespace congkak::arena
