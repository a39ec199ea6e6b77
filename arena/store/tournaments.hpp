#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/store/database.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

/// A version's place in a tournament.
struct Entry {
  BotVersion version;
  std::string time;
  int position = 0;      ///< In the config's list of bots.
  bool removed = false;  ///< From the config.
  bool replaced = false;
  bool disqualified = false;
  /// Its bot's sort_key_of(), whatever name or alias `version` has. Empty until it is stored.
  std::string sort_key;

  bool rated() const { return !removed && !replaced && !disqualified; }
  /// As in the view `entries`.
  std::string status() const {
    if (disqualified) return "disqualified";
    if (replaced) return "replaced";
    return removed ? "removed" : "rated";
  }
};

/// What is kept of the conditions of play: enough to replay a game, and to tell whether another
/// run's games are comparable. `time` and `openings` are as to_string() gives them.
struct StoredConditions {
  Rules rules;
  Scoring scoring = Scoring::games;
  std::string time;
  std::string openings;
  Adjudication adjudicate = Adjudication::none;
  std::string seed;
};

/// `conditions.seed` is set.
StoredConditions to_stored(const Conditions& conditions);

struct StoredTournament {
  std::int64_t id = 0;
  std::string name;
  FormatSpec format;
  StoredConditions conditions;
  std::optional<Anchor> anchor;
  /// Only a ladder has these: the references that it first had, whose mean rating is fixed.
  std::optional<std::vector<std::string>> scale_bots;
  /// Two versions whose ids are at most this get the openings that all such pairings share. It is 0
  /// unless the tournament began before pairings had their own.
  std::int64_t last_sharing_version = 0;
  std::optional<Shard> shard;  ///< While the database holds only that share of the games.
  Purpose purpose;
  std::string protections;
  std::optional<std::int64_t> planned;
  std::string conclusion;
  std::string created;
  std::string finished;        ///< Empty while games are missing.
  std::vector<Entry> entries;  ///< By position.
  std::int64_t last_run = 0;   ///< The tournament that ran last has the highest.

  std::int64_t rulings = 0;  ///< Its rulings_stamp(), from before the entries were read.

  bool has_openings() const { return conditions.openings != to_string(OpeningSpec{}); }
  std::vector<Entry> rated_entries() const;
  /// The entry of this bot that has not been replaced, or null.
  const Entry* current_entry(const std::string& bot) const;
};

/// StoredTournament::current_entry() for a caller that asks about every bot.
class CurrentEntries {
 public:
  /// The tournament may be null, and must otherwise outlive this.
  explicit CurrentEntries(const StoredTournament* tournament);
  const Entry* find(const std::string& bot) const;

 private:
  std::map<std::string, const Entry*> entries_;
};

/// A condition on a tournament `t`: pages list it. There can be thousands of challenges, so they
/// list only the newest. The other roles are named, so that an index can find them.
inline constexpr std::string_view kIsListed = R"sql(t.id IN (
    SELECT id FROM main.tournament WHERE role IN ('own', 'stage', 'ladder', 'set aside', 'test')
    UNION ALL SELECT * FROM (
      SELECT id FROM main.tournament WHERE +role = 'challenge' ORDER BY id DESC LIMIT 10)))sql";

/// Oldest first.
std::vector<std::int64_t> tournament_ids(const Database& database);
StoredTournament load_tournament(const Database& database, std::int64_t id);
/// The same without its entries, of which a ladder has one for every version.
StoredTournament load_settings(const Database& database, std::int64_t id);
/// The entry of a version that has one.
Entry load_entry(const Database& database, std::int64_t tournament, std::int64_t version);
/// The entries of all the versions of one bot.
std::vector<Entry> entries_of_bot(const Database& database, std::int64_t tournament,
                                  const std::string& bot);
/// The first `most` entries that are removed or disqualified, but not replaced.
std::vector<Entry> entries_left_out(const Database& database, std::int64_t tournament,
                                    std::int64_t most);
Scoring scoring_of(const Database& database, std::int64_t tournament);
std::optional<StoredTournament> find_tournament(const Database& database, const std::string& name);
/// The one with this name, or without a name the one that ran last. Throws InputError.
StoredTournament require_tournament(const Database& database,
                                    const std::optional<std::string>& name);

/// The test of a tune's result, once it has begun.
std::optional<StoredTournament> find_test(const Database& database, std::int64_t tune);

/// Grows with each ruling on it or on its whole contest that is made or undone, and when it is set
/// aside.
std::int64_t rulings_stamp(const Database& database, std::int64_t tournament);
/// Whether a ruling was made or undone after `tournament` was read.
inline bool has_new_ruling(const Database& database, const StoredTournament& tournament) {
  return rulings_stamp(database, tournament.id) != tournament.rulings;
}

/// The name of the tournament with this bot that ran last.
std::optional<std::string> latest_tournament_of(const Database& database, const std::string& bot);

/// Games may have been played under each run's protections, so all sets are kept, joined by `; `.
std::string joined_protections(std::string earlier, const std::string& more);

/// What a run adds to the settings.
struct RunFacts {
  std::string build;
  std::string protections;
};

/// Adds the tournament, or updates what a later run may change. The seed is set.
std::int64_t store_tournament(const Database& database, const TournamentSpec& spec,
                              const RunFacts& facts);
void store_entry(const Database& database, std::int64_t tournament, const Entry& entry);

/// With its games and rulings. The bots stay, and so do a contest's rulings on them.
void delete_tournament(const Database& database, std::int64_t id);

struct TournamentProgress {
  std::optional<std::int64_t> planned;
  bool finished = false;
  std::string conclusion;
};

void store_progress(const Database& database, std::int64_t tournament,
                    const TournamentProgress& progress);

}  // namespace congkak::arena
