#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/verification.hpp"

namespace congkak::arena {
namespace {

int run_verify(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const auto database = read_results(arguments);
  const Transaction snapshot(*database, Transaction::Kind::reading);
  const Verification found = verify(*database, chosen_tournaments(arguments, *database));
  const bool sound = found.problem_count == 0;
  if (format == OutputFormat::table) {
    for (const auto& problem : found.problems) print(problem + "\n");
    print(fmt::format("Replayed {} from {}: {}.\n", counted(found.games, "game"), database->path(),
                      sound ? "all is sound" : counted(found.problem_count, "problem")));
  } else {
    print_record({{"ok", sound},
                  {"games", found.games},
                  {"problem_count", found.problem_count},
                  {"problems", list_of(found.problems)}},
                 format);
  }
  return sound ? 0 : 1;
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Replay every stored game and check the database",
          .parameters = results_options(),
          .run = run_verify};
}

}  // namespace congkak::arena
