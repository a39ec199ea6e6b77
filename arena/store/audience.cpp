#include "arena/store/audience.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/store/contests.hpp"
#include "arena/store/views.hpp"

namespace congkak::arena {
namespace {

// A temporary view hides the table of its name. Where a view selects a name twice, the first wins,
// so `SELECT ... AS name, *` replaces one column.

constexpr const char* kAliasViews = R"sql(
CREATE TEMP VIEW bot AS SELECT coalesce(alias, name) AS name, * FROM main.bot;
CREATE TEMP VIEW submission AS
  SELECT b.name, s.* FROM version v JOIN bot b ON b.id = v.bot_id
    JOIN main.bot real ON real.id = b.id
    JOIN main.submission s ON s.name = real.name AND s.version_id = v.id;)sql";

constexpr const char* kSubmissionView = R"sql(
CREATE TEMP VIEW submission AS
  SELECT * FROM main.submission WHERE version_id IN (SELECT id FROM version);)sql";

/// A knockout's conclusion starts with its winner's name.
constexpr const char* kConclusionByAlias = R"sql(
  coalesce((
    SELECT alias || substr(conclusion, length(b.name) + 1) FROM main.bot b
    WHERE conclusion NOT NULL AND alias NOT NULL AND instr(conclusion, b.name || ' ') = 1
    ORDER BY length(b.name) DESC), conclusion))sql";

/// A view can have no parameters, so the ids are written into it.
std::string condition_on_tournaments(const Audience& audience) {
  if (!audience.tournaments.empty())
    return fmt::format("id IN ({})", fmt::join(audience.tournaments, ", "));
  const std::string contests =
      audience.contest ? std::to_string(*audience.contest) : "SELECT id FROM contest WHERE hosted";
  return fmt::format(R"sql(
      contest_id IN ({}) AND (role = 'ladder' OR (role = 'stage' AND published) OR team_id = {}))sql",
                     contests, audience.team.value_or(0));
}

void hide_what_is_set_aside(const Database& database) {
  if (!database.number("SELECT id FROM tournament WHERE role = 'set aside'")) return;
  database.execute(R"sql(
    PRAGMA query_only = OFF;
    CREATE TEMP VIEW tournament AS SELECT * FROM main.tournament WHERE role != 'set aside')sql");
  create_temporary_views(database);
  database.execute("PRAGMA query_only = ON");
}

}  // namespace

bool has_secrets_from(const Database& database, const Audience& audience) {
  return audience.is_public && has_hosted_contest(database);
}

void restrict_to(const Database& database, const Audience& audience) {
  const bool has_secrets = has_secrets_from(database, audience);
  if (!has_secrets && audience.tournaments.empty()) {
    if (audience.is_public) hide_what_is_set_aside(database);
    return;
  }
  database.execute("PRAGMA query_only = OFF");
  database.execute(fmt::format(R"sql(
      CREATE TEMP VIEW tournament AS SELECT {} AS conclusion, * FROM main.tournament WHERE {};
      CREATE TEMP VIEW tune AS SELECT * FROM main.tune WHERE FALSE;
      CREATE TEMP VIEW version AS SELECT * FROM main.version v WHERE EXISTS (
        SELECT 1 FROM tournament t CROSS JOIN entry e
          ON e.tournament_id = t.id AND e.version_id = v.id))sql",
                               has_secrets ? kConclusionByAlias : "conclusion",
                               condition_on_tournaments(audience)));
  database.execute(has_secrets ? kAliasViews : kSubmissionView);
  // The stored views read the tables themselves, so they must be made again as temporary ones.
  create_temporary_views(database);
  database.execute("PRAGMA query_only = ON");
}

}  // namespace congkak::arena
