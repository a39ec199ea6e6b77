#pragma once

#include "arena/tournament/run.hpp"

namespace congkak::arena {

class SlurmObserver : public RunObserver {
 public:
  virtual void on_job_submitted(const std::string& /*job*/, std::int64_t /*tasks*/,
                                std::int64_t /*games*/) {}
  /// Called repeatedly while the tasks that a killed run left behind are being cancelled.
  virtual void on_cancelling_earlier_tasks() {}
};

/// Like run_tournament, but the games are played by the tasks of a Slurm array.
///
/// `task_command` is a line for the shell that plays shard `$SHARD` (as I/N) into
/// `$SHARD_DATABASE`, and keeps the number of games that it has played in the file
/// `$SHARD_PROGRESS`.
RunResult run_on_slurm(const TournamentSpec& spec, const std::string& database_path,
                       const std::string& task_command, const std::stop_token& stop,
                       SlurmObserver& observer);

}  // namespace congkak::arena
