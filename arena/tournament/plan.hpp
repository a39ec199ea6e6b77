#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/store/tunes.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {

/// All that a run needs to know before it plays, after every check has passed. Making a plan writes
/// nothing.
struct Plan {
  TournamentSpec spec;  ///< Its seed is always set.
  std::optional<StoredTournament> so_far;
  /// Set in the plan of a tune, whose entries are its bot twice. Its id is 0 until it is stored.
  std::optional<StoredTune> tune;
  std::vector<PlannedEntry> entries;
  std::map<std::string, Launch> launches;  ///< By name, for all that are located.

  std::optional<std::int64_t> planned;
  std::int64_t stored = 0;

  int concurrency = 1;  ///< On this machine.
  int processes_per_court = 2;
  bool freeze = false;
  std::vector<std::string> protections;
  std::vector<std::string> secrets;  ///< The files that no bot may read.
  std::vector<std::string> warnings;

  /// Disqualified bots are not counted.
  std::int64_t bots_playing() const;
};

/// Stores the entries within the caller's transaction. Those of `before` that are not among them
/// become replaced or removed.
void store_entries(const Database& database, std::int64_t tournament,
                   const std::vector<PlannedEntry>& entries, const std::vector<Entry>& before);

class Planner {
 public:
  /// `database_path` is empty for a match that is not stored. `stop` interrupts the build or the
  /// trial start of a bot.
  Planner(const TournamentSpec& spec, std::string database_path, std::stop_token stop);

  /// `submissions` and `results` are the same database, except in a shard or a match that is not
  /// stored. Either is null if it does not exist. Throws InputError, or Failure if this machine
  /// cannot do what is asked.
  Plan plan(const Database* submissions, const Database* results);

  /// Plans, then stores the tournament and its entries. Returns the plan and the tournament as it
  /// then is.
  std::pair<Plan, StoredTournament> plan_and_store(const Database* submissions,
                                                   const Database& results);

  /// If a submission's interpreter or packages have changed since it was accepted, tries once
  /// whether it still starts. Throws Failure if it does not.
  void try_submissions(const Plan& plan);

 private:
  void admit_bots(Plan& plan, const Database* submissions) const;

  const TournamentSpec& spec_;
  std::string database_path_;
  std::stop_token stop_;
  EntryPlanner entry_planner_;
  std::set<const BotWatch*> tried_;
};

}  // namespace congkak::arena
