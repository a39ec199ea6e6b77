#include <algorithm>

#include <fmt/format.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/common_options.hpp"
#include "arena/cli/confirmation.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/words.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/store/tunes.hpp"

namespace congkak::arena {

namespace {

void confirm_deleting(const Arguments& arguments, const std::string& name,
                      const std::string& contents) {
  confirm_by_name(arguments, name,
                  fmt::format("deletes {} with its {}", in_quotes(name), contents));
}

/// Returns a description of what was deleted.
std::string delete_tune_and_test(const Arguments& arguments, const Database& database,
                                 const std::string& name) {
  const RunLock lock(database.path(), name);
  const RunLock test_lock(database.path(), test_name_of(name));
  const auto test = find_test(database, require_tune(database, name).id);
  std::string contents = test ? "values and test" : "values";
  confirm_deleting(arguments, name, contents);
  if (test) delete_tournament(database, test->id);
  Transaction transaction(database);
  delete_tune(database, name);
  transaction.commit();
  return contents;
}

std::string delete_games(const Arguments& arguments, const Database& database,
                         const std::string& name) {
  if (tournament_ids(database).empty() && !tune_names(database).empty())
    require_tune(database, name);
  require_tournament(database, name);
  const RunLock lock(database.path(), name);
  const std::int64_t id = require_tournament(database, name).id;
  std::string games = counted(count_games(database, id), "game");
  confirm_deleting(arguments, name, games);
  delete_tournament(database, id);
  return games;
}

int run_delete(const Arguments& arguments) {
  const auto database = change_results(arguments);
  const std::string& name = arguments["TOURNAMENT"];
  const bool is_tune = std::ranges::count(tune_names(*database), name) > 0;
  const std::string contents =
      (is_tune ? delete_tune_and_test : delete_games)(arguments, *database, name);
  print(fmt::format("Deleted {} and its {}.\n", in_quotes(name), contents));
  return 0;
}

}  // namespace

Command delete_command() {
  return {.name = "delete",
          .topic = Topic::organising,
          .summary = "Delete a tournament with its games, or a tune, after a confirmation",
          .parameters = Parameters{{"TOURNAMENT", "", "Its name"}, {"--yes", "", "Do not ask"}} +
                        database_options(),
          .footer = "The bots and their versions stay.",
          .run = run_delete};
}

}  // namespace congkak::arena
