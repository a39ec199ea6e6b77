#include "arena/cli/game_filter.hpp"

#include "arena/common/errors.hpp"
#include "arena/common/model/enum_words.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/store/versions.hpp"

namespace congkak::arena {

Parameters game_filter_options() {
  return {{"--bot", "NAME", "Only this bot's"},
          {"--opponent", "NAME", "With --bot: only against this one"},
          {"--result", "R", "south, north, draw or none; with --bot also win or loss"},
          {"--reason", "R", "finished, majority, or a fault such as timeout"},
          {"--faults", "", "Only those that ended in a fault"},
          {"--machine", "NAME", "Only those that were played there"},
          {"--limit", "N", "Only the first N games"}};
}

GameFilter game_filter_from(const Arguments& arguments) {
  GameFilter filter{.tournament = arguments.text("--tournament"),
                    .bot = arguments.text("--bot"),
                    .opponent = arguments.text("--opponent"),
                    .faults_only = arguments.has("--faults"),
                    .limit = arguments.integer("--limit", 0, INT64_MAX),
                    .machine = arguments.text("--machine")};
  if (const auto reason = arguments.one_of("--reason", enum_words<Reason>(kReasonCount))) {
    filter.reason = static_cast<Reason>(*reason);
  }
  const auto results = enum_words<Result>(kResultCount, {"win", "loss"});
  if (const auto result = arguments.one_of("--result", results)) {
    if (*result < kResultCount) filter.result = static_cast<Result>(*result);
    filter.bot_won = results[*result] == "win";
    filter.bot_lost = results[*result] == "loss";
  }
  if (!filter.bot && (filter.bot_won || filter.bot_lost))
    throw InputError("--result win or loss needs --bot");
  if (!filter.bot && filter.opponent) throw InputError("--opponent needs --bot");
  return filter;
}

void require_filter_names(GameFilter& filter, const Database& database) {
  if (filter.tournament) require_tournament(database, filter.tournament);
  if (filter.bot) filter.bot = require_bot(database, *filter.bot);
  if (filter.opponent) filter.opponent = require_bot(database, *filter.opponent);
  if (filter.machine) require_machine(database, *filter.machine);
}

}  // namespace congkak::arena
