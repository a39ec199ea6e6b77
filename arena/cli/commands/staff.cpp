#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/contest/actions/staff_actions.hpp"
#include "arena/reports/hosting_report.hpp"

namespace congkak::arena {
namespace {

int run_announce(const Arguments& arguments) {
  const ContestSpec contest = contest_from(arguments);
  const std::vector<std::string> words = arguments.all("TEXT");
  const auto old = arguments.integer("--undo", 1, INT64_MAX);
  if (words.empty() != old.has_value())
    throw InputError("write: congkak announce TEXT, or congkak announce --undo ID");
  if (old) {
    withdraw_notice(*change_results(arguments), contest, *old);
    print(fmt::format("Notice {} is taken back.\n", *old));
    return 0;
  }
  const std::int64_t id = announce(*Database::open_to_write(database_path(arguments)), contest,
                                   fmt::format("{}", fmt::join(words, " ")));
  print(fmt::format(
      "The site shows it as notice {0}; `congkak announce --undo {0}` takes it back.\n", id));
  return 0;
}

int run_actions(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const ContestSpec contest = contest_from(arguments);
  const auto database = read_results(arguments);
  print_findings(actions_sheet(*database, contest), format, *database, "actions");
  return 0;
}

}  // namespace

Command announce_command() {
  return {.name = "announce",
          .topic = Topic::organising,
          .summary = "Put a notice on every page of a contest's site",
          .parameters = Parameters{{.name = "TEXT",
                                    .help = "Plain text, which anyone can read",
                                    .optional = true,
                                    .repeated = true},
                                   {"--undo", "ID", "Take this notice back"}} +
                        contest_options(),
          .run = run_announce};
}

Command actions_command() {
  return {.name = "actions",
          .topic = Topic::organising,
          .summary = "List what a contest's staff have done, and when",
          .parameters = contest_options() + format_option(),
          .run = run_actions};
}

}  // namespace congkak::arena
