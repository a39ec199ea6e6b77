#include "arena/store/audience.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/store/contests.hpp"
#include "arena/store/teams.hpp"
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
      WHERE b.name = substr(conclusion, 1, length(conclusion) - length(' wins the knockout'))
        AND conclusion = b.name || ' wins the knockout'), conclusion))sql";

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

/// For one contest's organiser, whose token may be an assistant's.
constexpr std::string_view kViewsOfOneContest = R"sql(
CREATE TEMP VIEW tournament AS SELECT * FROM main.tournament WHERE coalesce(contest_id, {0}) = {0};
CREATE TEMP VIEW version AS SELECT * FROM main.version v
  WHERE coalesce((SELECT max(contest_id = {0}) FROM team WHERE bot_id = v.bot_id), TRUE)
    OR EXISTS (
        SELECT 1 FROM entry e CROSS JOIN tournament t ON t.id = e.tournament_id
        WHERE e.version_id = v.id);
    CREATE TEMP VIEW submission AS SELECT * FROM main.submission s
  WHERE coalesce((SELECT contest_id FROM team WHERE id = s.team_id), {0}) = {0};)sql";

/// The SQL that makes the temporary views. It is empty if the audience may see all.
std::string views_for(const Database& database, const Audience& audience) {
  if (!audience.is_public && audience.contest)
    return fmt::format(kViewsOfOneContest, *audience.contest);
  const bool has_secrets = has_secrets_from(database, audience);
  const bool is_limited = has_secrets || !audience.tournaments.empty();
  const bool shows_aliases = has_secrets || (audience.is_public && has_aliases(database));
  const std::string condition =
      is_limited ? condition_on_tournaments(audience) : "role != 'set aside'";
  if (!is_limited && !shows_aliases) {
    if (!audience.is_public || !database.number("SELECT 1 FROM tournament WHERE NOT " + condition))
      return "";
    return "CREATE TEMP VIEW tournament AS SELECT * FROM main.tournament WHERE " + condition;
  }
  return fmt::format(R"sql(
    CREATE TEMP VIEW tournament AS SELECT {} AS conclusion, * FROM main.tournament WHERE {};
    CREATE TEMP VIEW tune AS SELECT * FROM main.tune WHERE {};
    CREATE TEMP VIEW version AS SELECT * FROM main.version v WHERE EXISTS (
      SELECT 1 FROM tournament t CROSS JOIN entry e
        ON e.tournament_id = t.id AND e.version_id = v.id);
    {})sql",
                     shows_aliases ? kConclusionByAlias : "conclusion", condition, !is_limited,
                     shows_aliases ? kAliasViews : kSubmissionView);
}

}  // namespace

bool has_secrets_from(const Database& database, const Audience& audience) {
  return audience.is_public && has_hosted_contest(database);
}

void restrict_to(const Database& database, const Audience& audience) {
  const std::string views = views_for(database, audience);
  if (views.empty()) return;
  database.execute("PRAGMA query_only = OFF; " + views);
  // The stored views read the tables themselves, so they must be made again as temporary ones.
  create_temporary_views(database);
  database.execute("PRAGMA query_only = ON");
}

}  // namespace congkak::arena
