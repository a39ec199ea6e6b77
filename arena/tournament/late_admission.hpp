#pragma once

#include <map>
#include <mutex>
#include <stop_token>

#include "arena/common/errors.hpp"
#include "arena/processes/sandbox/sandbox.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {

/// A submission cannot play: its stored copy is damaged, or it no longer starts.
class UnfitBot : public Failure {
 public:
  UnfitBot(const std::string& problem, const PlannedEntry& planned)
      : Failure(problem), entry(std::make_shared<PlannedEntry>(planned)) {}

  std::shared_ptr<const PlannedEntry> entry;
};

/// Finds, checks and admits each bot of a ladder only when it is about to play, since most of its
/// thousands rest. Any thread may call it.
class LateAdmission {
 public:
  LateAdmission(const RunSpec& spec, const std::string& database_path, std::stop_token stop);

  /// Sets the entry's `located` and `watch`. It reads the bot's files, and tries it after a change
  /// of its interpreter, only if either differs from the last time. Throws UnfitBot.
  Launch admit(PlannedEntry& planned);

 private:
  struct Check {
    std::string state;  ///< Of its files and its interpreter.
    std::optional<std::string> problem;
  };

  Sandbox sandbox_;
  std::stop_token stop_;
  std::mutex mutex_;
  std::unique_ptr<Database> database_;
  std::map<std::string, Check> checks_;  ///< By name and hash.
};

/// Starts a located submission whose interpreter or packages have changed since it was accepted.
/// If it exits instead of playing, this says so, and what to do.
std::optional<std::string> start_problem(const PlannedEntry& planned, const Launch& launch,
                                         const std::stop_token& stop);

}  // namespace congkak::arena
