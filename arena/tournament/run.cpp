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
  Plan plan = planner.plan(submissions, &database);
  StoredTournament tournament = store_plan(database, plan);
  const std::int64_t id = tournament.id;
  if (!tournament.finished.empty() && update_completion(database, tournament)) {
    refresh_ratings(database, id);
    return 0;
  }
  observer.on_start(plan);
  for (const auto& warning : plan.warnings) observer.on_warning(warning);
  const bool takes_newcomers =
      plan.spec.format == Format::league &&
      std::ranges::any_of(plan.spec.bots, &std::optional<SubmissionRef>::has_value,
                          &BotSpec::submitted);
  RunProgress progress{.stored_before = plan.stored};
  while (true) {
    {
      RunSegment segment(database, plan, tournament, progress);
      const bool over =
          segment.play(stop, observer, [&] { return takes_newcomers && stamp() != seen; });
      // In this order, so that a finished tournament always has its ratings.
      refresh_ratings(database, id);
      if (over) store_progress(database, id, segment.conclusion());
      if (over || stop.stop_requested()) return progress.played;
    }
    seen = stamp();
    plan = planner.plan(submissions, &database);
    tournament = store_plan(database, plan);
    observer.on_entries_changed(plan);
  }
}

/// Null if the config names no submitted bot.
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

Plan plan_read_only(Planner& planner, const TournamentSpec& spec, const Databases& paths) {
  const auto results = paths.results.empty() ? nullptr : Database::open_to_read(paths.results);
  const bool one_file = results && paths.submissions == paths.results;
  const auto submissions = one_file ? nullptr : open_submissions(spec, paths.submissions);
  return planner.plan(submissions ? submissions.get() : results.get(), results.get());
}

}  // namespace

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
