#include "arena/tournament/standings/places.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "arena/tournament/schedule/knockout.hpp"
#include "arena/tournament/schedule/swiss.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {

namespace {

/// By version; higher is better.
using Merits = std::map<std::int64_t, std::array<double, 3>>;

Merits merits_of(const Database& database, const StoredTournament& tournament) {
  const TournamentSpec& spec = tournament.spec;
  const ActiveEntries active(spec.format, tournament.entries);
  Merits merits;
  if (spec.format == Format::swiss) {
    for (const SwissRow& row :
         swiss_table(spec, active.names, stored_games(database, tournament.id, active)).rows)
      merits[active.version_ids[row.bot]] = {row.points, row.buchholz, row.game_points};
  } else if (spec.format == Format::knockout) {
    for (const auto& round :
         knockout_bracket(spec, active.names, stored_games(database, tournament.id, active))
             .rounds) {
      for (const BracketMatch& match : round) {
        if (match.winner) ++merits[active.version_ids[*match.winner]][0];
      }
    }
  } else {
    for (const RatingRow& row : standings_of(database, tournament).rows())
      merits[row.version_id][0] = -row.rank;
  }
  return merits;
}

}  // namespace

std::vector<Place> places_of(const Database& database, const StoredTournament& tournament) {
  std::vector<Place> places;
  for (const Entry& entry : tournament.rated_entries()) {
    if (std::ranges::count(tournament.spec.hosts, entry.version.name) == 0)
      places.push_back({entry.version});
  }
  Merits merits = merits_of(database, tournament);
  const auto merit = [&](const Place& one) { return merits[one.version.id]; };
  std::ranges::stable_sort(places, std::greater<>(), merit);
  for (std::size_t i = 0; i < places.size(); ++i)
    places[i].place = i > 0 && merit(places[i]) == merit(places[i - 1]) ? places[i - 1].place
                                                                        : static_cast<int>(i) + 1;
  return places;
}

}  // namespace congkak::arena
