#pragma once

#include <memory>
#include <string>
#include <vector>

#include "arena/machines/dispatcher.hpp"
#include "arena/machines/turn_lock.hpp"

namespace congkak::arena {

struct LocalOptions {
  std::string name;
  int threads = 1;  ///< How many games are played at once.
  std::vector<int> cores;
  int usable_cores = 1;  ///< Fewer than `cores` under a CPU quota.
  /// Held while games are played, where other work must take turns with them. It may be null.
  TurnLock* core_turns = nullptr;

  bool operator==(const LocalOptions&) const = default;
};

/// Plays games on this machine, in the arena and in a worker alike. Each thread asks the dispatcher
/// whose turn it is, borrows a court of that run, and plays one pair, or more if they are quick.
class LocalMachine {
 public:
  LocalMachine(Dispatcher& dispatcher, LocalOptions options);
  /// Waits for the pairs in play.
  ~LocalMachine();
  LocalMachine(const LocalMachine&) = delete;
  LocalMachine& operator=(const LocalMachine&) = delete;

  const LocalOptions& options() const { return options_; }

 private:
  struct Thread;

  Dispatcher& dispatcher_;
  LocalOptions options_;
  std::stop_source stop_;
  std::vector<std::unique_ptr<Thread>> threads_;
};

}  // namespace congkak::arena
