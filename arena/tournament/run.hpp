#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

#include "arena/tournament/observer.hpp"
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

/// Null if the config names no submitted bot.
std::unique_ptr<Database> open_submissions(const TournamentSpec& spec, const std::string& path);

/// Checks all that a run checks, and writes nothing.
Plan plan_tournament(const TournamentSpec& spec, const Databases& paths);

/// Plays the games that are missing and stores them, then the ratings. Nothing is written before
/// every check has passed. After a stop it returns with the tournament unfinished.
///
/// Any number of runs may be under way in one process, each on the cores that its calling thread
/// may use. The process must ignore SIGPIPE.
RunResult run_tournament(const TournamentSpec& spec, const Databases& paths,
                         const std::stop_token& stop, RunObserver& observer);

}  // namespace congkak::arena
