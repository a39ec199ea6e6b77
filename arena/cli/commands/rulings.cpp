#include "arena/store/rulings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/words.hpp"
#include "arena/config/config.hpp"
#include "arena/store/games.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/tournament/planned_entries.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {
namespace {

Parameters ruling_options() {
  return Parameters{{"--note", "TEXT", "Why; kept with the ruling"},
                    {"--undo", "", "Take the ruling back"},
                    {"--tournament", "NAME",
                     "Where (default: the config's, else the latest that it fits)"}} +
         database_options();
}

std::string tournament_of_bot(const Arguments& arguments, const Database& database,
                              const std::string& bot) {
  require_bot(database, bot);
  if (const auto name = arguments.text("--tournament"))
    return require_tournament(database, name).spec.name;
  if (const auto config = arguments.text("--config")) {
    if (const auto named = find_tournament(database, load_config(*config).name))
      return named->spec.name;
  }
  const auto latest = latest_tournament_of(database, bot);
  if (!latest) throw InputError(in_quotes(bot) + " has played in no tournament yet");
  return *latest;
}

/// Stores a ruling and the new ratings in one transaction. `rule` returns what it did, in words.
template <typename Rule>
int make_ruling(const Arguments& arguments, const Database& database, const std::string& name,
                Rule rule) {
  const RunLock lock(database.path(), name);
  Transaction transaction(database);
  const std::string done =
      rule(require_tournament(database, name), arguments.text("--note").value_or(""));
  const StoredTournament tournament = require_tournament(database, name);
  store_ratings(database, tournament.id, standings_of(database, tournament).rows());
  const bool finished = update_completion(database, tournament);
  transaction.commit();
  print(fmt::format("{} in {}, and the ratings are made again.\n", done, in_quotes(name)));
  if (!finished) print("Run the tournament again to play the games that are missing.\n");
  return 0;
}

int run_disqualify(const Arguments& arguments) {
  const auto database = change_results(arguments);
  const std::string& bot = arguments["BOT"];
  const bool undo = arguments.has("--undo");
  return make_ruling(arguments, *database, tournament_of_bot(arguments, *database, bot),
                     [&](const StoredTournament& tournament, const std::string& note) {
                       (undo ? undo_disqualify : disqualify)(*database, tournament, bot, note);
                       return bot + (undo ? " counts again" : " is disqualified");
                     });
}

/// The version to put in: NAME@N, else the config's command with its current files, else the latest
/// submission.
BotVersion replacement(const Arguments& arguments, const Database& database,
                       const SubmissionRef& bot) {
  if (bot.version) {
    for (auto& version : all_versions(database)) {
      if (version.name == bot.name && version.number == bot.version) return version;
    }
    throw InputError(fmt::format("{} has no version {}; `congkak bots` lists them",
                                 in_quotes(bot.name), *bot.version));
  }
  if (const auto config = arguments.text("--config")) {
    const TournamentSpec spec = load_config(*config);
    const auto entry = std::ranges::find(spec.bots, bot.name, &BotSpec::name);
    if (entry != spec.bots.end() && !entry->submitted) {
      EntryPlanner maker(spec, database.path());
      return store_version(
          database, at_place(entry->place, [&] { return maker.examine(*entry).entry.version; }));
    }
  }
  return at_place("give BOT@N, or --config for a bot given by command",
                  [&] { return find_submission(database, bot); });
}

int run_replace(const Arguments& arguments) {
  const auto database = change_results(arguments);
  const SubmissionRef bot = parse_bot_version(arguments["BOT"]);
  return make_ruling(arguments, *database, tournament_of_bot(arguments, *database, bot.name),
                     [&](const StoredTournament& tournament, const std::string& note) {
                       if (arguments.has("--undo")) {
                         return undo_replace(*database, tournament, bot, note).label() +
                                " plays again";
                       }
                       const BotVersion version = replacement(arguments, *database, bot);
                       replace_version(*database, tournament, version, note);
                       return version.label() + " now plays";
                     });
}

int run_void(const Arguments& arguments) {
  const std::int64_t id = arguments.integer("GAME", 1, INT64_MAX).value();
  const auto database = change_results(arguments);
  const std::string name = load_summary(*database, id, arguments.text("--tournament")).tournament;
  return make_ruling(
      arguments, *database, name, [&](const StoredTournament&, const std::string& note) {
        if (!arguments.has("--undo")) {
          void_game(*database, id, note);
          return fmt::format("Game {} is void", id);
        }
        const auto replay = undo_void(*database, id, note);
        return fmt::format("Game {} counts again{}", id,
                           replay ? fmt::format(" instead of its replay, game {},", *replay) : "");
      });
}

}  // namespace

Command disqualify_command() {
  return {
      .name = "disqualify",
      .topic = Topic::organising,
      .summary = "Take a bot out of a tournament; its games are kept, but not rated",
      .parameters = Parameters{{"BOT", "", "Its name"}} + ruling_options(),
      .footer = "In a Swiss or a knockout it loses all its matches, which can change later rounds.",
      .run = run_disqualify};
}

Command replace_command() {
  return {.name = "replace",
          .topic = Topic::organising,
          .summary = "Have another version of a bot play its games again",
          .parameters = Parameters{{"BOT", "", "NAME@N; or NAME for its latest submission"}} +
                        ruling_options(),
          .footer = "For a bot given by command, NAME with --config means the bot as it is now.",
          .run = run_replace};
}

Command void_command() {
  return {.name = "void",
          .topic = Topic::organising,
          .summary = "Strike out a game, so that the next run plays it again",
          .parameters = Parameters{{"GAME", "", "Its id"}} + ruling_options(),
          .run = run_void};
}

}  // namespace congkak::arena
