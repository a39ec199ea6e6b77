#include <algorithm>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/printing.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/standings_report.hpp"

namespace congkak::arena {
namespace {

Anchor parse_anchor(const std::string& text) {
  const auto equals = text.rfind('=');
  const auto elo = equals == std::string::npos
                       ? std::nullopt
                       : parse_number<double>(trim(text.substr(equals + 1)));
  if (!elo || !(*elo >= -kMostAnchorElo && *elo <= kMostAnchorElo)) {
    throw InputError("--anchor takes BOT=ELO, as in greedy=1000; not " + in_quotes(text));
  }
  return {text.substr(0, equals), *elo};
}

void require_anchor(const Anchor& anchor, const std::vector<Entry>& entries) {
  std::vector<std::string> names;
  for (const Entry& rated : entries) {
    if (rated.version.name == anchor.bot || rated.version.label() == anchor.bot) return;
    names.push_back(rated.version.name);
  }
  throw InputError("--anchor: " + in_quotes(anchor.bot) + " is not in these standings" +
                   did_you_mean(anchor.bot, names));
}

void print_placings(const Database& database, const StoredTournament& tournament,
                    OutputFormat format) {
  const PlacingsReport placings = placings_report(database, tournament);
  if (placings.keys.empty()) {
    throw InputError(fmt::format("--placings is for a Swiss or a knockout, and {} is a {}",
                                 in_quotes(tournament.name), tournament.format.name));
  }
  if (format == OutputFormat::table) {
    print(placings.picture);
  } else {
    print_sheet(placings.sheet, format);
  }
}

int run_standings(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const bool all = arguments.has("--all");
  if (arguments.has("--placings") && (all || arguments.has("--cross"))) {
    throw InputError("--placings goes with neither --all nor --cross");
  }
  const auto database = read_results(arguments);
  const Transaction snapshot(*database, Transaction::Kind::reading);
  StoredTournament tournament = require_tournament(*database, arguments.text("--tournament"));
  const auto anchor = arguments.text("--anchor");
  if (anchor) tournament.anchor = parse_anchor(*anchor);

  if (arguments.has("--placings")) {
    print_placings(*database, tournament, format);
  } else if (!all && !arguments.has("--cross")) {
    if (anchor) require_anchor(*tournament.anchor, tournament.rated_entries());
    print_standings(*database, tournament, format);
  } else {
    const Standings standings =
        all ? pooled_standings(*database, tournament) : standings_of(*database, tournament);
    if (anchor) require_anchor(*tournament.anchor, standings.entries);
    if (format == OutputFormat::table) {
      print(fmt::format("{} ({}, {})\n\n", listed(standings.tournaments, 6),
                        to_string(tournament.conditions.rules), tournament.conditions.time));
    }
    if (!arguments.has("--cross")) {
      print_sheet(standings_sheet(standings), format);
    } else {
      print_sheet(
          format == OutputFormat::table ? cross_table(standings) : pairings_sheet(standings),
          format);
    }
    print_rating_warnings(standings);
  }
  return 0;
}

}  // namespace

Command standings_command() {
  return {
      .name = "standings",
      .summary = "Rank the bots of the latest tournament",
      .parameters =
          Parameters{{"--all", "", "Rate every game under the same rules, time and scoring"},
                     {"--cross", "", "Only the cross-table, for any number of bots"},
                     {"--placings", "", "Only the Swiss table or the knockout bracket"},
                     {"--anchor", "BOT=ELO", "Pin one bot's rating"}} +
          results_options(),
      .footer =
          "+/- is half the 95% interval. margin is the mean lead in seeds. los is the likelihood\n"
          "that a bot is stronger than the next one.",
      .run = run_standings};
}

}  // namespace congkak::arena
