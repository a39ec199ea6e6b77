#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "arena/tournament/plan.hpp"

namespace congkak::arena {

struct Databases {
  std::string results;      ///< Empty for a match that is not stored.
  std::string submissions;  ///< Usually the same.
};

struct RunResult {
  std::unique_ptr<Database> database;
  StoredTournament tournament;
  std::int64_t played = 0;
  bool stored = true;
};

/// Checks all that a run checks, and writes nothing.
Plan plan_tournament(const TournamentSpec& spec, const Databases& paths);

/// Plays the games that are missing and stores them, then the ratings. Progress and warnings go to
/// standard error. Nothing is written before every check has passed.
RunResult run_tournament(const TournamentSpec& spec, const Databases& paths);

/// Says on standard error how the run ended and what can be done next. Returns the exit status.
int conclude_run(const RunResult& result);

}  // namespace congkak::arena
