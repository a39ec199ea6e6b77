#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "arena/store/tunes.hpp"
#include "arena/tournament/observer.hpp"
#include "arena/tournament/plan.hpp"

namespace congkak::arena {

struct TunePlan {
  Plan games;       ///< A match of the bot against itself.
  StoredTune tune;  ///< Its id is 0 if it has not begun.
};

/// Checks all that run_tune checks, and writes nothing.
TunePlan plan_tune(const TuneSpec& spec, const std::string& database_path);

struct TuneResult {
  std::unique_ptr<Database> database;
  StoredTune tune;
  std::int64_t played = 0;  ///< Games, in this run.
};

/// Plays the pairs that are missing and stores their results, on the terms of run_tournament.
TuneResult run_tune(const TuneSpec& spec, const std::string& database_path,
                    const std::stop_token& stop, RunObserver& observer);

/// The sequential test of a finished tune's values against those that it began with, on other
/// openings. Nothing if the spec asks for none, or if no value has changed.
std::optional<TournamentSpec> test_of(const TuneSpec& spec, const StoredTune& tune);

}  // namespace congkak::arena
