#include "arena/store/outcomes.hpp"

#include <memory>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <sqlite3.h>

namespace congkak::arena {
namespace {

constexpr const char* kSelectOutcomes = R"sql(
  SELECT first, second, round, number, result, reason, south_home, north_home, opening, fingerprint
  FROM game INDEXED BY game_key WHERE voided <= 0)sql";

/// The columns of kSelectOutcomes, in its order. Millions of rows are read, too many to look up
/// each value's column by its name.
enum class OutcomeColumn {
  first,
  second,
  round,
  number,
  result,
  reason,
  south_home,
  north_home,
  opening,
  fingerprint
};

/// `value(column)` reads the current row of kSelectOutcomes.
Outcome outcome_in(const auto& value, int first_bot, int second_bot, std::int64_t tournament) {
  using enum OutcomeColumn;
  const auto small = [&](OutcomeColumn column) { return static_cast<int>(value(column)); };
  return {.key = {first_bot, second_bot, small(round), value(number)},
          .result = static_cast<Result>(value(result)),
          .reason = static_cast<Reason>(value(reason)),
          .homes = {small(south_home), small(north_home)},
          .opening = static_cast<std::uint64_t>(value(opening)),
          .fingerprint = static_cast<std::uint64_t>(value(fingerprint)),
          .tournament = tournament};
}

/// Goes through one tournament's games, a pairing at a time. It reads millions of rows, so it calls
/// SQLite directly.
class PairingCursor {
 public:
  /// The ids of a pairing's first and second version.
  using Versions = std::pair<std::int64_t, std::int64_t>;

  PairingCursor(const Database& database, const OutcomeSource& source)
      : database_(&database), source_(&source) {
    std::string sql =
        fmt::format("{} AND voided = 0 AND tournament_id = {}", kSelectOutcomes, source.tournament);
    if (source.entries.size() == 2) {
      sql += fmt::format(" AND first IN ({0}, {1}) AND second IN ({0}, {1})",
                         source.entries.begin()->first, source.entries.rbegin()->first);
    }
    sql += " ORDER BY first, second, round, number";
    sqlite3_stmt* prepared = nullptr;
    const int code = sqlite3_prepare_v2(database.handle(), sql.c_str(), -1, &prepared, nullptr);
    if (code != SQLITE_OK) database.fail(code);
    statement_.reset(prepared);
    step();
  }

  /// The next pairing, if any is left.
  std::optional<Versions> versions() const { return versions_; }

  void visit_pairing(const std::function<void(const Outcome&)>& visit) {
    const Versions current = versions_.value();
    const auto first = source_->entries.find(current.first);
    const auto second = source_->entries.find(current.second);
    const bool wanted = first != source_->entries.end() && second != source_->entries.end();
    for (; versions_ == current; step()) {
      if (!wanted) continue;
      visit(outcome_in([this](OutcomeColumn column) { return value(column); }, first->second,
                       second->second, source_->tournament));
    }
  }

 private:
  std::int64_t value(OutcomeColumn column) const {
    return sqlite3_column_int64(statement_.get(), static_cast<int>(column));
  }

  void step() {
    const int code = sqlite3_step(statement_.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE) database_->fail(code);
    versions_.reset();
    if (code == SQLITE_ROW)
      versions_.emplace(value(OutcomeColumn::first), value(OutcomeColumn::second));
  }

  const Database* database_;
  const OutcomeSource* source_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr, sqlite3_finalize};
  std::optional<Versions> versions_;
};

}  // namespace

void for_each_outcome(const Database& database, std::int64_t tournament, const EntryIndex& entries,
                      const std::function<void(const Outcome&)>& visit) {
  const OutcomeSource source{tournament, entries};
  for_each_outcome(database, {&source, 1}, visit);
}

void for_each_outcome(const Database& database, std::span<const OutcomeSource> sources,
                      const std::function<void(const Outcome&)>& visit) {
  std::vector<PairingCursor> cursors;
  cursors.reserve(sources.size());
  std::set<std::pair<PairingCursor::Versions, std::size_t>> upcoming;
  const auto enqueue = [&](std::size_t cursor) {
    if (const auto versions = cursors[cursor].versions()) upcoming.emplace(*versions, cursor);
  };
  for (const OutcomeSource& source : sources) {
    cursors.emplace_back(database, source);
    enqueue(cursors.size() - 1);
  }
  while (!upcoming.empty()) {
    const std::size_t cursor = upcoming.extract(upcoming.begin()).value().second;
    cursors[cursor].visit_pairing(visit);
    enqueue(cursor);
  }
}

OutcomeFinder::OutcomeFinder(const Database& database, std::int64_t tournament,
                             const std::vector<std::int64_t>& version_ids, SetAside set_aside)
    : query_(database, std::string(kSelectOutcomes) +
                           (set_aside == SetAside::included ? "" : " AND voided = 0") + R"sql(
        AND tournament_id = ? AND first = ? AND second = ? AND round = ? AND number = ?)sql"),
      tournament_(tournament),
      version_ids_(version_ids) {}

std::optional<Outcome> OutcomeFinder::find(const GameKey& key) {
  query_.with(tournament_, version_ids_[key.first], version_ids_[key.second], key.round,
              key.number);
  if (!query_.next()) return std::nullopt;
  const Outcome outcome =
      outcome_in([this](OutcomeColumn column) { return query_.integer(static_cast<int>(column)); },
                 key.first, key.second, tournament_);
  query_.reset();
  return outcome;
}

}  // namespace congkak::arena
