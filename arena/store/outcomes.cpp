#include "arena/store/outcomes.hpp"

namespace congkak::arena {
namespace {

const std::string kSelectOutcomes =
    "SELECT first, second, round, number, result, reason, south_home, north_home, opening, "
    "fingerprint FROM game WHERE tournament_id = ? AND voided = 0 ";

Outcome outcome_in(const Query& row, int first, int second, std::int64_t tournament) {
  return {.key = {first, second, row.small(2), row.integer(3)},
          .result = static_cast<Result>(row.integer(4)),
          .reason = static_cast<Reason>(row.integer(5)),
          .homes = {row.small(6), row.small(7)},
          .opening = static_cast<std::uint64_t>(row.integer(8)),
          .fingerprint = static_cast<std::uint64_t>(row.integer(9)),
          .tournament = tournament};
}

}  // namespace

void for_each_outcome(const Database& database, std::int64_t tournament, const PlayerIndex& players,
                      const std::function<void(const Outcome&)>& visit) {
  Query row = database.query(kSelectOutcomes + "ORDER BY first, second, round, number", tournament);
  while (row.next()) {
    const auto first = players.find(row.integer(0));
    const auto second = players.find(row.integer(1));
    if (first == players.end() || second == players.end()) continue;
    visit(outcome_in(row, first->second, second->second, tournament));
  }
}

OutcomeFinder::OutcomeFinder(const Database& database, std::int64_t tournament,
                             std::vector<std::int64_t> version_ids)
    : query_(database,
             kSelectOutcomes + "AND first = ? AND second = ? AND round = ? AND number = ?"),
      tournament_(tournament),
      version_ids_(std::move(version_ids)) {}

std::optional<Outcome> OutcomeFinder::find(const GameKey& key) {
  query_.with(tournament_, version_ids_[key.first], version_ids_[key.second], key.round,
              key.number);
  if (!query_.next()) return std::nullopt;
  const Outcome outcome = outcome_in(query_, key.first, key.second, tournament_);
  query_.reset();
  return outcome;
}

}  // namespace congkak::arena
