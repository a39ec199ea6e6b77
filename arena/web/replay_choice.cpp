#include "arena/web/replay_choice.hpp"

#include <algorithm>
#include <set>

#include "arena/store/game_pages.hpp"
#include "arena/store/lookups.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/standings/places.hpp"

namespace congkak::arena {
namespace {

using GameIds = std::vector<std::int64_t>;

GameIds games_of_final(const Database& database, const StoredTournament& tournament,
                       std::int64_t most) {
  const auto placings = placings_of(database, tournament);
  if (!placings || !placings->finalists) return {};
  const ActiveEntries active(tournament.format, tournament.entries);
  const GameFilter filter{.tournament = tournament.name,
                          .bot = active.names[placings->finalists->first],
                          .opponent = active.names[placings->finalists->second]};
  return newest_games(database, filter, most, INT64_MAX, {.rated = true});
}

/// Games that no fault ended: one for each bot that has any, and that is in none of those before.
GameIds played_out_games(const Database& database, std::int64_t most) {
  GameIds games;
  std::set<std::string> covered;
  for (const auto& bot : bot_names(database)) {
    if (std::ssize(games) == most) break;
    for (const Reason reason : {Reason::finished, Reason::majority}) {
      if (covered.contains(bot)) break;
      for (const auto id : newest_games(database, {.bot = bot, .reason = reason}, 1)) {
        const GameSummary game = load_summary(database, id);
        covered.insert({game.bots.south, game.bots.north});
        games.push_back(id);
      }
    }
  }
  return games;
}

/// Takes the first of each list, then the second of each, and so on, until `chosen` has `size`.
void take_in_turns(std::vector<GameIds> lists, std::int64_t size, std::set<std::int64_t>& chosen) {
  for (std::size_t turn = 0; !lists.empty(); ++turn) {
    std::erase_if(lists, [&](const GameIds& list) { return list.size() <= turn; });
    for (const GameIds& list : lists) {
      if (std::ssize(chosen) >= size) return;
      chosen.insert(list[turn]);
    }
  }
}

}  // namespace

std::vector<std::int64_t> choose_replays(const Database& database, std::int64_t most) {
  std::set<std::int64_t> chosen;
  const auto half_way = [&] { return (most + std::ssize(chosen) + 1) / 2; };

  std::vector<GameIds> finals;
  for (const auto& tournament : tournament_names(database))
    finals.push_back(games_of_final(database, load_tournament(database, tournament.id), most));
  take_in_turns(std::move(finals), half_way(), chosen);

  const GameIds played_out = played_out_games(database, most);
  take_in_turns({played_out}, half_way(), chosen);

  std::vector<GameIds> faults;
  for (const auto& bot : bot_names(database)) faults.push_back(newest_faults(database, bot, most));
  take_in_turns(std::move(faults), half_way(), chosen);

  take_in_turns({played_out}, most, chosen);
  take_in_turns({spread_of_games(database, most)}, most, chosen);
  return {chosen.rbegin(), chosen.rend()};
}

}  // namespace congkak::arena
