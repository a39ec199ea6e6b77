#pragma once

#include <optional>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Whom a reading connection shows its results to. The default is the database's owner.
struct Audience {
  /// The public sees aliases instead of people's names, and nothing that is set aside. Once the
  /// database has a hosted contest, it sees only ladders and published stages.
  bool is_public = false;
  std::optional<std::int64_t> contest;    ///< It sees nothing of any other contest.
  std::optional<std::int64_t> team;       ///< It also sees this team's challenges.
  std::vector<std::int64_t> tournaments;  ///< If there are any, it sees these and no others.

  bool operator==(const Audience&) const = default;
};

/// Whether `audience` sees less than the owner, because the database has a hosted contest.
bool has_secrets_from(const Database& database, const Audience& audience);

/// Hides from every later query on this reading connection what `audience` may not see: other
/// tournaments, their games, the bots that play only in them, and all tunes.
void restrict_to(const Database& database, const Audience& audience);

}  // namespace congkak::arena
