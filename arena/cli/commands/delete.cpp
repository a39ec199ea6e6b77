#include <iostream>

#include <fmt/format.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/words.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

namespace {

int run_delete(const Arguments& arguments) {
  const auto database = change_results(arguments);
  const std::string& name = arguments["TOURNAMENT"];
  require_tournament(*database, name);
  const RunLock lock(database->path(), name);
  const std::int64_t id = require_tournament(*database, name).id;
  const std::string games = counted(count_games(*database, id), "game");
  if (!arguments.has("--yes")) {
    note(fmt::format(
        "This deletes {} with its {}, for good. Type its name to go on:", in_quotes(name), games));
    std::string typed;
    std::getline(std::cin, typed);
    if (trim(typed) != name)
      throw InputError("that is not its name, so nothing was deleted; in a script, add --yes");
  }
  delete_tournament(*database, id);
  print(fmt::format("Deleted {} and its {}.\n", in_quotes(name), games));
  return 0;
}

}  // namespace

Command delete_command() {
  return {.name = "delete",
          .topic = Topic::organising,
          .summary = "Delete a tournament with its games, after a confirmation",
          .parameters = Parameters{{"TOURNAMENT", "", "Its name"}, {"--yes", "", "Do not ask"}} +
                        database_options(),
          .footer = "The bots and their versions stay.",
          .run = run_delete};
}

}  // namespace congkak::arena
