#include "arena/reports/verification.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/games/referee/audit.hpp"
#include "arena/processes/program/version.hpp"
#include "arena/store/games.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/soundness.hpp"
#include "arena/store/stored_copies.hpp"
#include "arena/tournament/standings/standings.hpp"
#include "arena/tournament/tuning/tune_writer.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

void add_problem(Verification& verification, std::string problem) {
  if (++verification.problem_count <= 100) verification.problems.push_back(std::move(problem));
}

bool same_rating(const RatingRow& one, const RatingRow& other) {
  return one.version_id == other.version_id && one.wins == other.wins && one.draws == other.draws &&
         one.losses == other.losses && std::abs(one.elo.value_or(0) - other.elo.value_or(0)) < 0.01;
}

bool ratings_follow_from_games(const Database& database, const StoredTournament& tournament) {
  auto stored = load_ratings(database, tournament.id);
  auto computed = standings_of(database, tournament).rows();
  std::ranges::sort(stored, {}, &RatingRow::version_id);
  std::ranges::sort(computed, {}, &RatingRow::version_id);
  return std::ranges::equal(stored, computed, same_rating);
}

void check_stored_copies(const Database& database, Verification& verification) {
  for (const BotVersion& version : all_versions(database)) {
    if (!version.submitted()) continue;
    const auto damage =
        find_damage(program_of(database, version).dir, load_copy(database, version.folder).files);
    if (!damage) continue;
    add_problem(verification,
                fmt::format("the stored copy of {} is damaged: {}; submit the same files again",
                            version.label(), *damage));
  }
}

}  // namespace

Verification verify(const Database& database, const std::vector<std::int64_t>& tournaments) {
  Verification verification;
  for (auto& problem : structural_problems(database)) add_problem(verification, std::move(problem));
  check_stored_copies(database, verification);
  for (const std::string& name : tune_names(database)) {
    std::optional<std::string> problem;
    try {
      problem = audit_tune(database, require_tune(database, name));
    } catch (const Failure& failure) {
      problem = failure.what();
    }
    if (problem) add_problem(verification, fmt::format("tune {}: {}", in_quotes(name), *problem));
  }
  RecordReader reader(database);
  for (const auto id : tournaments) {
    const StoredTournament tournament = load_tournament(database, id);
    const auto problems_before = verification.problem_count;
    for_each_game_id(database, id, [&](std::int64_t game) {
      ++verification.games;
      std::optional<std::string> problem;
      try {
        problem =
            audit(reader.read(game), tournament.conditions.rules, tournament.conditions.adjudicate);
      } catch (const ParseError& error) {
        problem = error.what();
      }
      if (problem) add_problem(verification, fmt::format("game {}: {}", game, *problem));
    });
    if (verification.problem_count == problems_before &&
        !summaries_are_sound(database, tournament)) {
      add_problem(
          verification,
          fmt::format("tournament {}: its summaries do not follow from its games; after `UPDATE "
                      "game_count SET summed = -1` in sqlite3, `congkak run` makes them again",
                      in_quotes(tournament.name)));
    }
    const bool settled =
        !tournament.finished.empty() && !is_running(database.path(), tournament.name);
    if (settled && verification.problem_count == problems_before &&
        !ratings_follow_from_games(database, tournament)) {
      add_problem(verification,
                  fmt::format("tournament {}: its stored ratings do not follow from its "
                              "games; `congkak run` makes them again",
                              in_quotes(tournament.name)));
    }
  }
  return verification;
}

}  // namespace congkak::arena
