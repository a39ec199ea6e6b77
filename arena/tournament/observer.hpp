#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace congkak::arena {

struct Plan;

struct RunProgress {
  std::int64_t stored_before = 0;
  std::int64_t played = 0;  ///< Like `faults`, counts only this run's games.
  std::int64_t faults = 0;
  std::optional<std::int64_t> planned;
  std::string status;  ///< A few words, such as "round 3 of 7".
};

/// Told what a run does, on the thread that called the run. An exception from it ends the run.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  /// Not called if no game is missing.
  virtual void on_start(const Plan& /*plan*/) {}
  /// The same for a tune, whose plan has its bot twice.
  virtual void on_tune_start(const Plan& /*plan*/) {}
  /// Several times a second.
  virtual void on_progress(const RunProgress& /*progress*/) {}
  /// A league has taken in new or retired submissions.
  virtual void on_entries_changed(const Plan& /*plan*/) {}
  /// Asked several times a second. If so, the games under way are played out, and the run returns
  /// unfinished.
  virtual bool wants_pause() { return false; }
  /// A ruling was made meanwhile, and the run goes on under it.
  virtual void on_ruling() {}
  /// The same warning may come more than once.
  virtual void on_warning(const std::string& /*warning*/) {}

  /// How often the process has been suspended or told to end, which only its signal handlers know
  /// at once. Neither the time that passes nor a signal that reaches the bots too may cost them a
  /// game. Any thread may ask.
  virtual int times_signalled() const { return 0; }
};

}  // namespace congkak::arena
