#pragma once

#include <cstdint>

#include "arena/store/tournaments.hpp"

namespace congkak::arena {

/// Copies from one database into another for as long as it lives. Make it outside a transaction,
/// and use it inside one.
class Copier {
 public:
  Copier(const Database& source, const Database& target);
  ~Copier();
  Copier(const Copier&) = delete;
  Copier& operator=(const Copier&) = delete;

  struct Copied {
    std::int64_t tournament = 0;  ///< Its id in the target.
    std::int64_t games = 0;
  };

  /// Adds what the target lacks of a tournament of the source: itself, bots and games. Rulings
  /// come along only if it is new there.
  Copied copy_tournament(const StoredTournament& tournament);

 private:
  void copy_rulings(std::int64_t from, std::int64_t to, std::int64_t last_game);
  std::int64_t copy_settings(const StoredTournament& tournament);
  void copy_contest(const std::string& contest, std::int64_t tournament);
  void copy_entries(const StoredTournament& tournament, std::int64_t id);
  std::int64_t copy_games(std::int64_t from, std::int64_t to, bool void_too);

  const Database& source_;
  const Database& target_;
};

/// Whether `source` holds a ruling on this tournament that `target` does not, or not in that state.
bool has_other_rulings(const Database& source, const Database& target,
                       const std::string& tournament);

}  // namespace congkak::arena
