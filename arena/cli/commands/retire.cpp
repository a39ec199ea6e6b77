#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/store/submissions.hpp"

namespace congkak::arena {
namespace {

int run_retire(const Arguments& arguments) {
  const std::string& given = arguments["BOT"];
  const SubmissionRef bot = parse_bot_version(given.starts_with('@') ? given.substr(1) : given);
  if (bot.version) {
    throw InputError(
        fmt::format("a bot retires with all its versions; write {}", in_quotes(bot.name)));
  }
  const auto database = change_results(arguments);
  const std::string name = find_submission(*database, bot).name;
  const bool retired = !arguments.has("--undo");
  if (!set_retired(*database, name, retired)) {
    print(fmt::format("{} is {}; nothing changed.\n", bot.name,
                      retired ? "retired already" : "not retired"));
  } else if (retired) {
    print(fmt::format("{} is retired: new tournaments of 'submitted: all' leave it out.\n",
                      bot.name));
  } else {
    print(fmt::format("{} is back.\n", bot.name));
  }
  return 0;
}

}  // namespace

Command retire_command() {
  return {.name = "retire",
          .topic = Topic::organising,
          .summary = "Leave a submitted bot out of new tournaments; its games and files stay",
          .parameters = Parameters{{"BOT", "", "The name that it was submitted under"},
                                   {"--undo", "", "Bring it back"}} +
                        database_options(),
          .run = run_retire};
}

}  // namespace congkak::arena
