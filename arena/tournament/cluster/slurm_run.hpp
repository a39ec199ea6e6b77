#pragma once

#include "arena/tournament/run.hpp"

namespace congkak::arena {

/// Like run_tournament, but the games are played by the tasks of a Slurm array. Each task runs the
/// driver on one shard, with a database of its own, and those are merged here.
///
/// `task_command` is a line for the shell that plays shard `$SHARD` (as I/N) into
/// `$SHARD_DATABASE`, and keeps the number of games that it has played in the file
/// `$SHARD_PROGRESS`.
RunResult run_on_slurm(const TournamentSpec& spec, const std::string& database_path,
                       const std::string& task_command, const std::stop_token& stop,
                       RunObserver& observer);

}  // namespace congkak::arena
