#include "arena/web/hosting/downloads.hpp"

#include "arena/config/settings_file.hpp"
#include "arena/store/hosting/team_games.hpp"
#include "arena/tournament/standings/standings.hpp"
#include "arena/tournament/stored_setup.hpp"
#include "arena/web/redaction.hpp"

namespace congkak::arena {
namespace {

/// No more games are added once a download has this size. It is held in memory while it is sent.
constexpr std::int64_t kFullDownloadBytes = std::int64_t{16} << 20;
constexpr int kMostDownloadedOpenings = 2000;

}  // namespace

std::string games_file_for(const Viewer& team, const std::string& database_path,
                           std::int64_t before) {
  const auto source = Database::open_to_read(database_path);
  if (!source) throw Failure(database_path + " is gone");
  Audience audience = team.audience();
  audience.team = team.team.id;
  restrict_to(*source, audience);
  const Transaction snapshot(*source, Transaction::Kind::reading);
  const SeesOutput is_own = output_seen_by(*source, team);
  SetupFinder setups(*source);

  const auto target = Database::temporary();
  Transaction transaction(*target);
  TeamGamesWriter writer(*source, *target);
  for (const std::int64_t id : team_game_ids(*source, team.team.id, before)) {
    if (writer.bytes() >= kFullDownloadBytes) break;
    const StoredGame game = load_public_game(*source, id, is_own);
    StoredSetup setup = setups.setup_of(id);
    for (const Seat seat : kSeats) {
      if (!is_own(game.summary.bots[seat])) setup.seeds[seat].reset();
    }
    writer.add_game(id, game.record, setup.entries, setup.seeds);
  }
  for (const std::int64_t id : tournament_ids(*target))
    refresh_ratings(*target, load_tournament(*target, id));
  transaction.commit();
  return file_content_of(*target);
}

std::string settings_file_for(const Database& database, const Stage& ladder) {
  RunSpec spec{.conditions = ladder.tournament.conditions, .run = ladder.tournament.run};
  spec.conditions.time = ladder.team.time;
  spec.conditions.limits = ladder.team.limits;
  spec.run.freeze = spec.run.freeze.value_or(true);  // the default wherever uploads play
  std::string comment =
      "How games are played on the ladder. Use it like this:\n"
      "  congkak match mybot congkak-bot-greedy --settings settings.yaml";
  if (OpeningSpec& openings = spec.conditions.openings; openings.kind == OpeningSpec::Kind::file) {
    // The organiser's file may be used in a stage too, so its other lines stay secret.
    openings.lines = played_openings(database, ladder.tournament.name, kMostDownloadedOpenings);
    if (openings.lines.empty()) openings = {};
    comment += "\nThe organiser has a list of openings. This file has those played so far.";
  }
  return settings_file_text(spec, comment);
}

}  // namespace congkak::arena
