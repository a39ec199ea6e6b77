#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/common/words.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/web/static_report.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kUsualReplays = 500;
constexpr std::int64_t kMostReplays = 50'000;

int run_report(const Arguments& arguments) {
  const std::int64_t most = arguments.integer("--replays", 0, kMostReplays).value_or(kUsualReplays);
  const fs::path folder = arguments["DIR"];
  if (folder.empty()) throw InputError("DIR needs a folder's name");
  const auto database = read_results(arguments);
  const Viewer viewer = viewer_from(arguments, database.get());
  Audience audience = viewer.audience();
  for (const std::string& name : arguments.all("--tournament"))
    audience.tournaments.push_back(require_tournament(*database, name).id);
  restrict_to(*database, audience);
  const ReportSummary summary =
      write_report(*database, folder, most, output_seen_by(*database, viewer));

  print(fs::absolute(folder / "index.html").lexically_normal().string() + "\n");
  note(fmt::format("Wrote {:.1f} MB, with {} of {}.", static_cast<double>(summary.bytes) / 1e6,
                   counted(summary.replays, "replay"), counted(summary.games, "game")));
  if (const auto left_out = summary.games - summary.replays - summary.damaged; left_out > 0) {
    note(
        fmt::format("Left out: {}. They still count in the standings, and "
                    "--replays N changes the bound of {}.",
                    counted(left_out, "replay"), with_commas(most)));
  }
  if (summary.damaged > 0) {
    warn("left out " + counted(summary.damaged, "damaged game") + "; see `congkak verify`");
  }
  return 0;
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "Write the results as web pages that open from disk or any host",
      .parameters = Parameters{{"DIR", "", "A new folder, or that of an earlier report"},
                               {"--replays", "N", "The most games to include (default: 500)"},
                               {.name = "--tournament",
                                .value = "NAME",
                                .help = "Only this one and its bots; may be repeated",
                                .repeated = true}} +
                    private_option() + database_options(),
      .footer = "Finals and faults come first; the other replays are shared among the pairings.",
      .run = run_report};
}

}  // namespace congkak::arena
