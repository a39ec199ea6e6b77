#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "arena/machines/machine_log.hpp"

namespace congkak::arena {

struct Plan;

struct RunProgress {
  std::int64_t stored_before = 0;
  std::int64_t played = 0;  ///< This and `faults` count only this run's games.
  std::int64_t faults = 0;
  std::optional<std::int64_t> planned;
  std::string status;                   ///< A few words, such as "round 3 of 7".
  std::vector<MachineStatus> machines;  ///< Empty if only this machine plays.
};

/// Told what a run does, on the thread that called the run. An exception from it ends the run.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  /// Not called if no game is missing.
  virtual void on_start(const Plan& /*plan*/) {}
  /// Several times a second.
  virtual void on_progress(const RunProgress& /*progress*/) {}
  /// Asked several times a second. If it returns true, the games in play are finished, and then
  /// the run returns unfinished.
  virtual bool wants_pause() { return false; }
  /// A sentence for the user, such as that a ruling was made during the run.
  virtual void on_note(const std::string& /*note*/) {}
  /// The same warning may come more than once.
  virtual void on_warning(const std::string& /*warning*/) {}

  /// Counts the signals that suspended the process or told it to end. A game that spans one is
  /// played again, so that the signal costs no bot a game. Any thread may call this.
  virtual int times_signalled() const { return 0; }
};

}  // namespace congkak::arena
