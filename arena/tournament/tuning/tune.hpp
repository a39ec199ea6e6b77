#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "arena/machines/pool.hpp"
#include "arena/store/tunes.hpp"
#include "arena/tournament/observer.hpp"
#include "arena/tournament/plan.hpp"

namespace congkak::arena {

/// Checks all that run_tune checks, and writes nothing.
Plan plan_tune(const TuneSpec& spec, const std::string& database_path);

struct TuneResult {
  std::unique_ptr<Database> database;
  StoredTune tune;
  std::int64_t played = 0;  ///< Games, in this run.
};

/// Has the driver (driver.hpp) play the pairs that are missing, and store their results.
TuneResult run_tune(const TuneSpec& spec, const std::string& database_path,
                    const std::stop_token& stop, RunObserver& observer, Pool* pool = nullptr);

/// The sequential test of a finished tune's values against its starting values, on openings that
/// the tune did not use. Nothing if the spec asks for no test, or if no value has changed.
std::optional<TournamentSpec> test_of_tuned_values(const TuneSpec& spec, const StoredTune& tune);

}  // namespace congkak::arena
