#include "arena/tournament/run.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/stop.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/tournament/run_segment.hpp"
#include "arena/tournament/standings/standings.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Returns the number of games played.
std::int64_t play_out(const Database& database, const Database* submissions, Planner& planner,
                      const std::stop_token& stop, RunObserver& observer) {
  const auto stamp = [&] { return submissions != nullptr ? submissions_stamp(*submissions) : ""; };
  std::string seen = stamp();
  Plan plan;
  StoredTournament tournament;
  std::tie(plan, tournament) = planner.plan_and_store(submissions, database);
  if (!tournament.finished.empty() && settle(database, tournament.id)) return 0;

  planner.try_submissions(plan, stop);
  observer.on_start(plan);

  const bool takes_newcomers =
      format_of(plan.spec.format).pairings == Pairings::open && !plan.spec.is_in_contest &&
      std::ranges::any_of(plan.spec.bots, &std::optional<SubmissionRef>::has_value,
                          &BotSpec::submitted);
  RunProgress progress{.stored_before = plan.stored};
  while (true) {
    for (const auto& warning : plan.warnings) observer.on_warning(warning);
    bool paused = false;
    const bool over = RunSegment(database, plan, tournament, progress).play(stop, observer, [&] {
      paused = paused || observer.wants_pause();
      return paused || (takes_newcomers && stamp() != seen);
    });
    if (over || paused || stop.stop_requested()) return progress.played;

    seen = stamp();
    const std::int64_t rulings = tournament.rulings;
    std::tie(plan, tournament) = planner.plan_and_store(submissions, database);
    planner.try_submissions(plan, stop);
    progress.stored_before = plan.stored - progress.played;
    tournament.rulings == rulings ? observer.on_entries_changed(plan) : observer.on_ruling();
  }
}

Plan plan_read_only(Planner& planner, const TournamentSpec& spec, const Databases& paths) {
  const auto results = paths.results.empty() ? nullptr : Database::open_to_read(paths.results);
  const bool one_file = results && paths.submissions == paths.results;
  const auto submissions = one_file ? nullptr : open_submissions(spec, paths.submissions);
  return planner.plan(submissions ? submissions.get() : results.get(), results.get());
}

}  // namespace

std::unique_ptr<Database> open_submissions(const TournamentSpec& spec, const std::string& path) {
  const auto bot =
      std::ranges::find_if(spec.bots, [](const BotSpec& one) { return one.submitted.has_value(); });
  if (bot == spec.bots.end()) return nullptr;
  auto database = Database::open_to_read(path);
  if (!database) {
    throw InputError(fmt::format("{}: {} holds no submissions; add one with `congkak submit`",
                                 bot->place, path));
  }
  return database;
}

Plan plan_tournament(const TournamentSpec& spec, const Databases& paths) {
  Planner planner(spec, paths.results);
  return plan_read_only(planner, spec, paths);
}

RunResult run_tournament(const TournamentSpec& spec, const Databases& paths,
                         const std::stop_token& stop, RunObserver& observer) {
  Planner planner(spec, paths.results);
  plan_read_only(planner, spec, paths);
  throw_if_stopped(stop);

  const bool stored = !paths.results.empty();
  RunResult result{
      .database = stored ? Database::open_to_write(paths.results) : Database::temporary(),
      .stored = stored};
  std::optional<RunLock> lock;
  if (stored) lock.emplace(paths.results, spec.name);
  const auto submissions = open_submissions(spec, paths.submissions);
  const Database* own = stored ? result.database.get() : nullptr;
  try {
    // Planned again, now that no other run can change the tournament.
    result.played =
        play_out(*result.database, submissions ? submissions.get() : own, planner, stop, observer);
  } catch (const Failure& failure) {
    if (!stored) throw;
    throw Failure(std::string(failure.what()) +
                  ".\nThe run has stopped. Nothing was scored against a bot for this, and the same "
                  "command plays on from the games that are stored.");
  }
  result.tournament = require_tournament(*result.database, spec.name);
  return result;
}

}  // namespace congkak::arena
