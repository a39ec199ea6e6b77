#include "arena/reports/standings_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/words.hpp"

namespace congkak::arena {
namespace {

std::vector<std::string> labels_of(const Standings& standings, const std::vector<int>& entries) {
  std::vector<std::string> labels;
  labels.reserve(entries.size());
  for (const int bot : entries) labels.push_back(standings.label(bot));
  return labels;
}

/// Whether enough games are repeats to warn about. A few happen by chance, even with random
/// openings.
bool repeats_often(const Pairing& pairing) {
  return 10 * pairing.repeats() >= pairing.played.games();
}

std::string repeats_warning(const Standings& standings, std::string_view how_to_vary) {
  constexpr std::size_t kRepeatsNamed = 4;
  std::vector<std::string> pairings;
  std::int64_t repeats = 0;
  for (const Pairing& pairing : standings.ratings.repeated) {
    if (!repeats_often(pairing)) continue;
    // Only the first few are named, and a label takes long in a large field.
    pairings.push_back(pairings.size() > kRepeatsNamed
                           ? ""
                           : standings.label(pairing.bot) + " against " +
                                 standings.label(pairing.opponent));
    repeats += pairing.repeats();
  }
  return fmt::format(
      "the same game was played over and over ({}), and counts once: {} left out of the ratings. "
      "For variety use {}, or let the bots break ties by the game's seed",
      listed(pairings, kRepeatsNamed), counted(repeats, "repeat"),
      standings.has_openings ? "more or longer openings" : how_to_vary);
}

}  // namespace

Sheet standings_sheet(const Standings& standings, const PlacingsReport& placings) {
  return standings_sheet(standings, standings.rows(), placings);
}

Sheet standings_sheet(const Standings& standings, const std::vector<RatingRow>& lines,
                      const PlacingsReport& placings) {
  using Look = Column::Look;
  const auto& entries = standings.entries;
  const auto shown_if = [](bool telling) { return telling ? Look::plain : Look::hidden; };
  const auto any = [&](auto test) { return std::ranges::any_of(entries, test); };
  std::vector<Column> columns{
      {"rank", Look::plain, "#"},
      {"bot"},
      {"version", shown_if(any([](const Entry& one) { return one.version.number > 1; })), "ver"},
      {"elo", Look::whole},
      {"error", Look::whole, "+/-"},
      {"score", Look::percent},
      {"games"},
      {"wins"},
      {"draws"},
      {"losses"},
      {"margin", Look::signed_tenths},
      {"faults"},
      {"los", Look::percent},
      {"group", shown_if(standings.ratings.groups.size() > 1)},
      {"time", shown_if(any([&](const Entry& one) { return one.time != entries.front().time; }))}};
  for (const auto& key : placings.keys) columns.push_back({key, Look::hidden});

  std::vector<Row> rows;
  for (const RatingRow& rating : lines) {
    const Entry& entry = entries[rating.bot];
    rows.push_back({rating.rank, entry.version.name, entry.version.number, rounded(rating.elo, 2),
                    rounded(rating.error, 2), rounded(rating.score, 6), rating.games, rating.wins,
                    rating.draws, rating.losses, rounded(rating.margin, 3), rating.faults,
                    rounded(rating.los, 4), rating.group, entry.time});
    if (placings.keys.empty()) continue;
    const Row& placing = placings.of_bot.at(entry.version.name);
    rows.back().insert(rows.back().end(), placing.begin(), placing.end());
  }
  return sheet_of(std::move(columns), std::move(rows));
}

Sheet cross_table(const Standings& standings) {
  const std::vector<int>& ranking = standings.ratings.ranking;
  std::vector<Column> columns{{"#"}, {"score against"}};
  std::vector<Row> rows;
  for (const int bot : ranking) {
    const int rank = static_cast<int>(rows.size()) + 1;
    columns.push_back({std::to_string(rank), Column::Look::percent});
    Row& row = rows.emplace_back(Row{rank, standings.label(bot)});
    for (const int opponent : ranking) {
      const Totals totals =
          bot == opponent
              ? Totals{}
              : standings.tally.pairing(bot, opponent).totals(standings.tally.scoring());
      row.push_back(totals.possible > 0 ? Value(totals.score())
                                        : Value(bot == opponent ? "-" : "."));
    }
  }
  return sheet_of(std::move(columns), std::move(rows));
}

std::vector<Column> pairing_columns() {
  return {{"bot"},
          {"version"},
          {"opponent"},
          {"opponent_version"},
          {"games"},
          {"wins"},
          {"draws"},
          {"losses"},
          {"score", Column::Look::percent}};
}

Row pairing_row(const BotVersion& bot, const BotVersion& opponent, const Totals& totals) {
  return {bot.name,    bot.number,   opponent.name, opponent.number,           totals.games(),
          totals.wins, totals.draws, totals.losses, rounded(totals.score(), 6)};
}

Sheet pairings_sheet(const Standings& standings) {
  std::set<std::string> all;
  for (const Entry& entry : standings.entries) all.insert(entry.version.name);
  return pairings_sheet(standings, std::move(all));
}

Sheet pairings_sheet(const Standings& standings, std::set<std::string> bots) {
  return {pairing_columns(), [&standings, bots = std::move(bots)](const RowVisitor& visit) {
            for (const int bot : standings.ratings.ranking) {
              if (!bots.contains(standings.entries[bot].version.name)) continue;
              for (const int opponent : standings.ratings.ranking) {
                if (bot == opponent) continue;
                const Totals totals =
                    standings.tally.pairing(bot, opponent).totals(standings.tally.scoring());
                if (totals.games() == 0) continue;
                visit(pairing_row(standings.entries[bot].version,
                                  standings.entries[opponent].version, totals));
              }
            }
          }};
}

std::vector<std::string> rating_warnings(const Standings& standings, std::string_view how_to_vary) {
  const Ratings& ratings = standings.ratings;
  std::vector<std::string> warnings;
  if (std::ranges::any_of(ratings.repeated, repeats_often))
    warnings.push_back(repeats_warning(standings, how_to_vary));
  if (ratings.groups.size() > 1) {
    std::vector<std::string> groups;
    groups.reserve(ratings.groups.size());
    for (const auto& group : ratings.groups)
      groups.push_back("[" + listed(labels_of(standings, group), 6) + "]");
    warnings.push_back(
        "these groups never met, so ratings from different ones cannot be compared: " +
        listed(groups, 6));
  }
  for (const auto& cycle : ratings.cycles) {
    std::string ring;
    for (const auto& label : labels_of(standings, cycle)) ring += label + " beats ";
    warnings.push_back("the results hold a cycle that one number cannot express: " + ring +
                       standings.label(cycle.front()) + ", each significantly");
  }
  return warnings;
}

}  // namespace congkak::arena
