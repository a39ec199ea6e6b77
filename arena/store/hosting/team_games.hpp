#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "arena/common/model/game_record.hpp"
#include "arena/store/tournaments.hpp"

/// The games that a team can take home. `source` is always restricted to the team's Audience.
namespace congkak::arena {

/// The ids of the team's games that are older than game `before`, newest first.
std::vector<std::int64_t> team_game_ids(const Database& source, std::int64_t team,
                                        std::int64_t before);

/// The different openings of the tournament's newest games: at most `most`, with passes.
std::vector<StepLine> played_openings(const Database& source, const std::string& tournament,
                                      int most);

/// Fills a new database with games of another, under the same ids. Every column that it copies is
/// named here, so a column that is added later stays behind. No secret is ever written, so none is
/// left in a free page either.
class TeamGamesWriter {
 public:
  /// It writes within the caller's transaction on `target`.
  TeamGamesWriter(const Database& source, const Database& target)
      : source_(source), target_(target) {}

  /// `record` has only what the team may see. `own_seeds` has a seed for each seat of the team.
  void add_game(std::int64_t id, const GameRecord& record, const PerSeat<Entry>& entries,
                const PerSeat<std::optional<std::uint32_t>>& own_seeds);
  /// The size of the target so far.
  std::int64_t bytes() const;

 private:
  void add_tournament(std::int64_t id);
  void add_entry(std::int64_t tournament, Entry entry, bool is_own);
  void add_log(std::int64_t game, const GameRecord& record);
  void add_fault(std::int64_t game, Seat seat, const Fault& fault);

  const Database& source_;
  const Database& target_;
  std::set<std::int64_t> tournaments_;
  std::set<std::pair<std::int64_t, std::int64_t>> entries_;
};

/// The whole database, as the content of a file.
std::string file_content_of(const Database& database);

}  // namespace congkak::arena
