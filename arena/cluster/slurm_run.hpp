#pragma once

#include "arena/tournament/run.hpp"

namespace congkak::arena {

/// Like run_tournament, but the games are played by the tasks of a Slurm array.
RunResult run_on_slurm(const TournamentSpec& spec, const std::string& database_path);

}  // namespace congkak::arena
