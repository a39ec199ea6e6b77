#pragma once

#include "arena/tournament/run.hpp"
#include "arena/tournament/tuning/tune.hpp"

namespace congkak::arena {

/// Runs a tournament for `run` or `match`: Ctrl-C stops it, and progress goes to standard error.

RunResult run_in_terminal(const TournamentSpec& spec, const Databases& paths);

Plan plan_in_terminal(const TournamentSpec& spec, const Databases& paths);

/// Plays a tune's pairs, but not its test.
TuneResult tune_in_terminal(const TuneSpec& spec, const std::string& database_path);

/// Says on standard error how the run ended and what can be done next. Returns the exit status.
int conclude_run(const RunResult& result);

}  // namespace congkak::arena
