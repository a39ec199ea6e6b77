#include "arena/store/summary_rows.hpp"

#include <charconv>
#include <type_traits>

namespace congkak::arena {
namespace {

// The order of the numbers is part of the database's format.
template <typename Visit>
void for_each_number(Series& series, Visit visit) {
  Pairing& pairing = series.pairing;
  for (auto* number : {&series.first_missing, &series.end, &series.novelty.openings,
                       &series.novelty.fruitless_pairs, &pairing.seed_lead}) {
    visit(*number);
  }
  for (auto* number : {&pairing.wins, &pairing.draws, &pairing.losses, &pairing.undecided,
                       &pairing.faults, &pairing.opponent_faults, &pairing.played_out}) {
    visit(*number);
  }
  for (Evidence* evidence : {&pairing.played, &pairing.counted}) {
    for (auto& number : evidence->pairs) visit(number);
    for (auto& number : evidence->singles) visit(number);
  }
}

template <typename Visit>
void for_each_number(OpeningGames& games, Visit visit) {
  for (const Seat seat : kSeats) {
    visit(games.variety[seat]);
    visit(games.fingerprint[seat]);
  }
  for (auto& row : games.units) {
    for (auto& number : row) visit(number);
  }
}

template <typename Summary>
std::string written(Summary& summary) {
  std::string text;
  for_each_number(summary, [&](auto number) {
    text.append(std::to_string(static_cast<std::int64_t>(number))).push_back(' ');
  });
  return text;
}

template <typename Summary>
Summary parsed(const std::string& text, Summary summary) {
  const char* next = text.data();
  const char* const end = next + text.size();
  for_each_number(summary, [&]<typename Number>(Number& number) {
    std::int64_t value = 0;
    next = std::from_chars(next, end, value).ptr;
    if (next != end) ++next;
    number = static_cast<Number>(value);
  });
  return summary;
}

}  // namespace

std::string to_numbers(Series series) { return written(series); }
std::string to_numbers(OpeningGames games) { return written(games); }
Series series_from(const std::string& numbers) {
  return parsed(numbers, Series{.pairing = {.opponent = 1}});
}
OpeningGames opening_from(const std::string& numbers) { return parsed(numbers, OpeningGames{}); }

SummaryFinder::SummaryFinder(const Database& database)
    : series_(database, R"sql(
        SELECT numbers FROM series WHERE (tournament_id, first, second, round) = (?, ?, ?, ?))sql"),
      opening_(database, R"sql(
        SELECT numbers FROM opening_summary
        WHERE (tournament_id, first, second, opening) = (?, ?, ?, ?))sql") {}

std::optional<Series> SummaryFinder::series(const PairingId& pairing, int round) {
  if (!series_.with(pairing.tournament, pairing.first, pairing.second, round).next())
    return std::nullopt;
  const Series found = series_from(series_.text("numbers"));
  series_.reset();
  return found;
}

OpeningGames SummaryFinder::opening(const PairingId& pairing, std::uint64_t opening) {
  if (!opening_.with(pairing.tournament, pairing.first, pairing.second, opening).next()) return {};
  const OpeningGames found = opening_from(opening_.text("numbers"));
  opening_.reset();
  return found;
}

}  // namespace congkak::arena
