#include "arena/reports/match_report.hpp"

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/ratings/match.hpp"
#include "arena/reports/output/percent.hpp"
#include "arena/store/tallies.hpp"
#include "arena/tournament/standings/active_entries.hpp"

namespace congkak::arena {
namespace {

Value::Object pairing_fields(const Pairing& pairing, Scoring scoring, double widening) {
  const Totals totals = pairing.totals(scoring);
  const auto estimate = estimate_match(pairing.counted, widening);
  return {{"games", totals.games()},
          {"wins", totals.wins},
          {"draws", totals.draws},
          {"losses", totals.losses},
          {"pairs", list_of(pairing.played.pairs)},
          {"score", totals.possible > 0 ? rounded(totals.score(), 6) : Value()},
          {"elo", estimate ? rounded(estimate->elo, 2) : Value()},
          {"error", estimate ? rounded(estimate->error, 2) : Value()},
          {"los", estimate ? rounded(estimate->los, 6) : Value()},
          {"margin", totals.played_out > 0 ? rounded(totals.margin(), 3) : Value()},
          {"faults", totals.faults},
          {"opponent_faults", pairing.opponent_faults}};
}

Tally games_between(const Database& database, const StoredTournament& tournament, const Entry& one,
                    const Entry& other) {
  const OutcomeSource source{
      tournament.id, {{one.version.id, 0}, {other.version.id, 1}}, shares_openings(tournament)};
  return load_tally(database, {&source, 1}, 2, tournament.conditions.scoring);
}

}  // namespace

Value::Object MatchReport::fields() const {
  Value::Object object{{"bot", names[0]}, {"opponent", names[1]}};
  for (auto& member : pairing_fields(pairing, scoring, widening))
    object.push_back(std::move(member));
  if (test) {
    object.push_back({"llr", rounded(test->llr, 4)});
    object.push_back({"verdict", to_string(test->verdict)});
    object.push_back(
        {"bounds", Value::List{rounded(test->bounds.lower, 4), rounded(test->bounds.upper, 4)}});
  }
  return object;
}

std::string MatchReport::text() const {
  const Totals totals = pairing.totals(scoring);
  std::string lines = fmt::format("{} against {}\n", names[0], names[1]);
  lines +=
      fmt::format("  Games   {}: {} won, {} drawn, {} lost", with_commas(totals.games()),
                  with_commas(totals.wins), with_commas(totals.draws), with_commas(totals.losses));
  if (totals.undecided > 0) lines += fmt::format("; in {} more, both faulted", totals.undecided);
  const auto& pairs = pairing.played.pairs;
  lines += fmt::format("\n  Pairs   LL {}, LD {}, level {}, WD {}, WW {}\n", pairs[0], pairs[1],
                       pairs[2], pairs[3], pairs[4]);
  if (totals.possible > 0) lines += fmt::format("  Score   {}\n", percent_text(totals.score()));
  if (totals.played_out > 0)
    lines += fmt::format("  Margin  {:+.1f} seeds a game\n", totals.margin());
  if (const auto estimate = estimate_match(pairing.counted, widening)) {
    lines += fmt::format("  Elo     {:+.1f} +/- {:.1f} (95%)\n", estimate->elo, estimate->error);
    lines +=
        fmt::format("  LOS     {:.1f}% that {} is the stronger\n", 100 * estimate->los, names[0]);
  }
  if (test) {
    lines += fmt::format("  SPRT    LLR {:.2f} ({:.2f}, {:.2f}), verdict {}\n", test->llr,
                         test->bounds.lower, test->bounds.upper, to_string(test->verdict));
  }
  return lines;
}

MatchReport match_report(const Database& database, const StoredTournament& tournament,
                         const Standings& standings) {
  const ActiveEntries active(tournament.format, tournament.entries);
  MatchReport report{active.names, tournament.conditions.scoring, standings.tally.pairing(0, 1),
                     widening_by_openings(standings.tally)};
  if (tournament.format.sprt) {
    report.test =
        sprt_state(active.lineup(tournament), stored_games(database, tournament.id, active).game);
    report.pairing = report.test->pairing;
  }
  return report;
}

Sheet head_to_head(const Database& database, const std::vector<std::int64_t>& tournaments,
                   const std::string& bot, const std::string& opponent) {
  using Look = Column::Look;
  std::vector<Row> rows;
  for (const auto id : tournaments) {
    const StoredTournament tournament = load_tournament(database, id);
    for (const Entry& one : tournament.entries) {
      for (const Entry& other : tournament.entries) {
        if (one.version.name != bot || other.version.name != opponent) continue;
        const Tally games = games_between(database, tournament, one, other);
        const Pairing pairing = games.pairing(0, 1);
        if (pairing.games_played() == 0) continue;
        Row& row = rows.emplace_back(
            Row{tournament.name, bot, one.version.number, opponent, other.version.number});
        for (auto& member : pairing_fields(pairing, games.scoring(), widening_by_openings(games)))
          row.push_back(std::move(member.value));
        row.emplace_back((one.rated() ? other : one).status());
      }
    }
  }
  return sheet_of({{"tournament"},
                   {"bot"},
                   {"version", Look::plain, "ver"},
                   {"opponent"},
                   {"opponent_version", Look::plain, "ver"},
                   {"games"},
                   {"wins"},
                   {"draws"},
                   {"losses"},
                   {"pairs", Look::hidden},
                   {"score", Look::percent},
                   {"elo", Look::signed_tenths},
                   {"error", Look::tenths, "+/-"},
                   {"los", Look::percent},
                   {"margin", Look::signed_tenths},
                   {"faults", Look::hidden},
                   {"opponent_faults", Look::hidden},
                   {"status"}},
                  std::move(rows));
}

}  // namespace congkak::arena
