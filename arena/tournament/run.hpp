#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

#include "arena/machines/pool.hpp"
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

/// Has the driver (driver.hpp) play the games that are missing, and store them and the ratings.
/// After a stop it returns with the tournament unfinished.
RunResult run_tournament(const TournamentSpec& spec, const Databases& paths,
                         const std::stop_token& stop, RunObserver& observer, Pool* pool = nullptr);

}  // namespace congkak::arena
