#include "arena/store/rulings.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/game_filter.hpp"
#include "arena/common/words.hpp"
#include "arena/config/config.hpp"
#include "arena/config/contest_file.hpp"
#include "arena/formats/format.hpp"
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
                              const std::string& given) {
  const std::string bot = require_bot(database, given);
  if (const auto name = arguments.text("--tournament"))
    return require_tournament(database, name).name;
  if (const auto config = arguments.text("--config")) {
    if (const auto named = find_tournament(database, name_of_config(*config))) return named->name;
  }
  const auto latest = latest_tournament_of(database, bot);
  if (!latest) throw InputError(in_quotes(bot) + " has played in no tournament yet");
  return *latest;
}

/// Stores a ruling and the new ratings in one transaction. `rule` returns what it did, in words.
template <typename Rule>
int make_ruling(const Arguments& arguments, const Database& database, const std::string& name,
                Rule rule) {
  Transaction transaction(database);
  const std::string done =
      rule(require_tournament(database, name), arguments.text("--note").value_or(""));
  const StoredTournament tournament = require_tournament(database, name);
  refresh_ratings(database, tournament);
  const bool finished = update_completion(database, tournament);
  transaction.commit();
  print(fmt::format("{} in {}, and the ratings are made again.\n", done, in_quotes(name)));
  if (finished) return 0;
  if (format_of(tournament.format).is_hosted) {
    print("The contest's host plays the games that are missing, now or when it is next started.\n");
  } else if (is_running(database.path(), name)) {
    print("The run that is under way plays the games that are missing.\n");
  } else {
    print("Run the tournament again to play the games that are missing.\n");
  }
  return 0;
}

int run_disqualify(const Arguments& arguments) {
  const auto database = change_results(arguments);
  const std::string bot = require_bot(*database, arguments["BOT"]);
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
  if (const auto config = arguments.text("--config"); config && !is_contest_file(*config)) {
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
  SubmissionRef bot = parse_bot_version(arguments["BOT"]);
  bot.name = require_bot(*database, bot.name);
  return make_ruling(
      arguments, *database, tournament_of_bot(arguments, *database, bot.name),
      [&](const StoredTournament& tournament, const std::string& note) {
        if (arguments.has("--undo")) {
          return undo_replace(*database, tournament, bot, note).label() + " plays again";
        }
        BotVersion version = replacement(arguments, *database, bot);
        // A submission brings no options, so it takes those of the entry.
        const Entry* old = tournament.current_entry(bot.name);
        if (old != nullptr && version.submitted() && version.options.empty())
          version = store_version(*database, with_options(version, old->version.options));
        replace_version(*database, tournament, version, note);
        return version.label() + " now plays";
      });
}

std::set<std::int64_t> named_games(const Arguments& arguments) {
  std::set<std::int64_t> ids;
  for (const auto& word : arguments.all("GAME")) {
    Arguments one;
    one.set("GAME", {word});
    ids.insert(one.integer("GAME", 1, INT64_MAX).value());
  }
  return ids;
}

std::string tournament_to_void_in(const Arguments& arguments, const Database& database,
                                  const std::set<std::int64_t>& ids) {
  auto name = arguments.text("--tournament");
  if (!ids.empty()) return load_summary(database, *ids.begin(), name).tournament;
  if (const auto bot = arguments.text("--bot")) return tournament_of_bot(arguments, database, *bot);
  if (const auto config = arguments.text("--config"); config && !name && !is_contest_file(*config))
    name = name_of_config(*config);
  return require_tournament(database, name).name;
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

int run_void(const Arguments& arguments) {
  const std::set<std::int64_t> ids = named_games(arguments);
  const bool has_filter = std::ranges::any_of(
      game_filter_options(), [&](const Parameter& option) { return arguments.has(option.name); });
  if (ids.empty() != has_filter)
    throw InputError("give either the ids of games, or filters such as --bot NAME --reason crash");
  const bool undo = arguments.has("--undo");
  GameFilter filter = game_filter_from(arguments);
  const auto database = change_results(arguments);
  require_named(filter, *database);
  filter.tournament = tournament_to_void_in(arguments, *database, ids);
  filter.is_void = undo;

  return make_ruling(
      arguments, *database, *filter.tournament,
      [&](const StoredTournament&, const std::string& note) {
        std::vector<std::int64_t> games;
        games.reserve(ids.size());
        for (const auto id : ids)
          games.push_back(load_summary(*database, id, filter.tournament).id);
        if (has_filter)
          for_each_game(*database, filter,
                        [&](const GameSummary& game) { games.push_back(game.id); });
        if (games.empty()) {
          throw InputError(fmt::format("no game of {} that is {}void fits these filters",
                                       in_quotes(*filter.tournament), undo ? "" : "not "));
        }
        if (undo) return undo_void_in_words(undo_void(*database, games, note));
        void_games(*database, games, note);
        return games_in_words(games, "is void", "are void");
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
          .summary = "Strike out games, so that they are played again",
          .parameters = Parameters{{.name = "GAME",
                                    .help = "Its id; or choose by the filters of `congkak games`",
                                    .optional = true,
                                    .repeated = true}} +
                        game_filter_options() + ruling_options(),
          .footer =
              "All the games are one ruling, in one tournament. --undo on any of them takes it all "
              "back.",
          .run = run_void};
}

}  // namespace congkak::arena
