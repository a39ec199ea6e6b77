#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arena/common/model/tune_results.hpp"
#include "arena/common/model/tune_spec.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

struct StoredTune {
  std::int64_t id = 0;
  std::string name;
  std::string bot;
  std::string hash;     ///< Of the bot's version with `options`.
  std::string options;  ///< Those that are not tuned, as options_text() has them.
  std::string rules;
  std::string time;
  std::string scoring;
  std::string openings;
  std::string adjudicate;
  std::string seed;
  std::int64_t planned = 0;  ///< Pairs.
  std::vector<TuneParameter> parameters;

  std::int64_t faults = 0;
  std::string first_fault;
  std::string created;
  std::string finished;  ///< Empty while pairs are missing.
  TunePoint now;

  /// A point is kept for good after every so many pairs.
  std::int64_t pairs_between_points() const { return (planned + 199) / 200; }
};

/// Oldest first.
std::vector<std::string> tune_names(const Database& database);
std::optional<StoredTune> find_tune(const Database& database, const std::string& name);
/// Throws InputError, which says what there is instead.
StoredTune require_tune(const Database& database, const std::string& name);

/// In the order in which they ended, which is the order in which they count.
std::vector<TunePair> load_tune_pairs(const Database& database, const StoredTune& tune);
/// From the start to `now`.
std::vector<TunePoint> load_tune_points(const Database& database, const StoredTune& tune);

// These belong in a transaction.

/// Adds a tune without any pairs, and returns its id.
std::int64_t store_tune(const Database& database, const StoredTune& tune);
/// Adds the pairs that came last, and the points among them, and updates the faults and `finished`.
/// The last of `points` is where the tune then stands.
void store_tune_progress(const Database& database, const StoredTune& tune,
                         std::span<const TunePair> pairs, std::span<const TunePoint> points);
/// Makes the tournament with this name the tune's test.
void store_test(const Database& database, const std::string& tune, const std::string& tournament);
/// Without its test, which is a tournament.
void delete_tune(const Database& database, const std::string& name);

}  // namespace congkak::arena
