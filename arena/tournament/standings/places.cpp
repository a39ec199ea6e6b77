#include "arena/tournament/standings/places.hpp"

#include <algorithm>
#include <map>

#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {

std::optional<Placings> placings_of(const Database& database, const StoredTournament& tournament) {
  const Format& format = format_of(tournament.format);
  if (format.placings == nullptr) return std::nullopt;
  const ActiveEntries active(tournament.format, tournament.entries);
  return format.placings(active.lineup(tournament), stored_games(database, tournament.id, active));
}

std::vector<Place> places_of(const Database& database, const StoredTournament& tournament) {
  std::map<std::int64_t, int> rank_of_version;
  if (const auto placings = placings_of(database, tournament)) {
    for (const auto& [version, bot] : ActiveEntries(tournament.format, tournament.entries).index())
      rank_of_version[version] = placings->places[bot].value_or(1);
  } else {
    for (const RatingRow& row : standings_of(database, tournament).rows())
      rank_of_version[row.version_id] = row.rank;
  }
  std::vector<Place> places;
  for (const Entry& entry : tournament.rated_entries()) {
    if (std::ranges::count(tournament.format.references, entry.version.name) == 0)
      places.push_back({entry.version});
  }
  const auto rank = [&](const Place& one) { return rank_of_version[one.version.id]; };
  std::ranges::stable_sort(places, {}, rank);
  // Counted again, so that the references leave no gaps.
  for (std::size_t i = 0; i < places.size(); ++i) {
    const bool is_level = i > 0 && rank(places[i]) == rank(places[i - 1]);
    places[i].place = is_level ? places[i - 1].place : static_cast<int>(i) + 1;
  }
  return places;
}

}  // namespace congkak::arena
