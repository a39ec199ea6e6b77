#include "arena/contest/actions/ruling_actions.hpp"

#include <vector>

#include <fmt/format.h>

#include "arena/common/place.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/store/rulings.hpp"
#include "arena/store/teams.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/standings/standings.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// `rule` changes the tournament, and returns what it did in words.
template <typename Rule>
RulingResult make_ruling(const Database& database, const Ruling& ruling, Rule rule) {
  Transaction transaction(database);
  std::string done = rule(require_tournament(database, ruling.tournament));
  const StoredTournament tournament = require_tournament(database, ruling.tournament);
  refresh_ratings(database, tournament);
  const bool finished = update_completion(database, tournament);
  transaction.commit();
  return {std::move(done), finished};
}

BotVersion version_to_put_in(const Database& database, const SubmissionRef& bot) {
  if (!bot.version) {
    return at_place("give BOT@N, or --config for a bot given by command",
                    [&] { return find_submission(database, bot); });
  }
  for (auto& version : all_versions(database)) {
    if (version.name == bot.name && version.number == bot.version) return version;
  }
  throw InputError(fmt::format("{} has no version {}; `congkak bots` lists them",
                               in_quotes(bot.name), *bot.version));
}

std::string games_in_words(const std::vector<std::int64_t>& games, std::string_view one,
                           std::string_view many) {
  if (games.size() == 1) return fmt::format("Game {} {}", games.front(), one);
  return fmt::format("{} {}", counted(std::ssize(games), "game"), many);
}

std::string undo_void_in_words(const Unvoided& done) {
  std::string words = games_in_words(done.games, "counts again", "count again");
  if (done.replays.empty()) return words;
  if (done.games.size() == 1)
    return words + fmt::format(" instead of its replay, game {},", done.replays.front());
  return words + " instead of " + counted(std::ssize(done.replays), "replay");
}

}  // namespace

RulingResult rule_disqualified(const Database& database, const Ruling& ruling,
                               const std::string& bot) {
  return make_ruling(database, ruling, [&](const StoredTournament& tournament) {
    (ruling.undo ? undo_disqualify : disqualify)(database, tournament, bot, ruling.note);
    return bot + (ruling.undo ? " counts again" : " is disqualified");
  });
}

RulingResult rule_replaced(const Database& database, const Ruling& ruling, const SubmissionRef& bot,
                           const std::optional<BotVersion>& edited) {
  return make_ruling(database, ruling, [&](const StoredTournament& tournament) {
    if (ruling.undo)
      return undo_replace(database, tournament, bot, ruling.note).label() + " plays again";
    BotVersion version =
        edited ? store_version(database, *edited) : version_to_put_in(database, bot);
    // A submission brings no options, so it takes those of the entry.
    const Entry* old = tournament.current_entry(bot.name);
    if (old != nullptr && version.submitted() && version.options.empty())
      version = store_version(database, with_options(version, old->version.options));
    replace_version(database, tournament, version, ruling.note);
    return version.label() + " now plays";
  });
}

RulingResult rule_void(const Database& database, const Ruling& ruling,
                       const std::set<std::int64_t>& ids, GameFilter filter) {
  filter.tournament = ruling.tournament;
  filter.is_void = ruling.undo;
  return make_ruling(database, ruling, [&](const StoredTournament&) {
    std::vector<std::int64_t> games;
    games.reserve(ids.size());
    for (const auto id : ids) games.push_back(load_summary(database, id, ruling.tournament).id);
    if (ids.empty())
      for_each_game(database, filter, [&](const GameSummary& game) { games.push_back(game.id); });
    if (games.empty()) {
      throw InputError(fmt::format("no game of {} that is {}void fits these filters",
                                   in_quotes(ruling.tournament), ruling.undo ? "" : "not "));
    }
    if (ruling.undo) return undo_void_in_words(undo_void(database, games, ruling.note));
    void_games(database, games, ruling.note);
    return games_in_words(games, "is void", "are void");
  });
}

std::string bot_ruled_on(const Database& database, const std::optional<std::string>& contest,
                         const std::string& name) {
  if (contest) {
    for (const StoredTeam& team : stored_teams(database, *contest)) {
      if (team.name == composed(name) || team.public_name() == composed(name)) return team.bot;
    }
  }
  return require_bot(database, name);
}

}  // namespace congkak::arena
