#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "arena/store/tournaments.hpp"

namespace congkak::arena {

enum class Keeping : std::uint8_t { stored, temporary };

struct RunResult {
  std::unique_ptr<Database> database;
  StoredTournament tournament;
  std::int64_t played = 0;
  Keeping keeping = Keeping::stored;
};

/// Plays the games that are missing and stores them, then the ratings. Progress and warnings go to
/// standard error. Nothing is written before every check has passed.
RunResult run_tournament(const TournamentSpec& spec, const std::string& database_path,
                         Keeping keeping);

/// Says on standard error how the run ended and what can be done next. Returns the exit status.
int conclude_run(const RunResult& result);

}  // namespace congkak::arena
