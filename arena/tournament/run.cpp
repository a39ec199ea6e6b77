#include "arena/tournament/run.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "arena/base/errors.hpp"
#include "arena/base/files.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/words.hpp"
#include "arena/output/console.hpp"
#include "arena/standings/standings.hpp"
#include "arena/store/games.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/tournament/hall.hpp"
#include "arena/tournament/progress.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// A `kill -9` costs at most the games of this long, which are then played again.
constexpr std::chrono::milliseconds kCommitEvery{200};

/// One stretch of play with one field. A league starts another when submissions arrive.
class Stretch {
 public:
  Stretch(const Database& database, const Plan& plan, StoredTournament tournament)
      : database_(database),
        plan_(plan),
        tournament_(std::move(tournament)),
        field_(plan.spec.format, tournament_.entries),
        schedule_(resume_schedule(database, tournament_, field_)),
        lineup_(plan, field_) {}

  /// Returns whether the tournament is over. `field_changed` is asked now and then.
  bool play(Progress& progress, const std::function<bool()>& field_changed) {
    store_progress(database_, tournament_.id, {planned_});
    // The tables look games up through a connection of their own.
    const auto reader = plan_.so_far ? Database::open_to_read(database_.path()) : nullptr;
    OutcomeLookup stored = [](const GameKey&) { return std::optional<Outcome>(); };
    if (reader) stored = stored_outcomes(*reader, tournament_.id, field_);

    Dispatcher dispatcher(*schedule_, std::move(stored), plan_.concurrency);
    Hall hall(plan_, lineup_, dispatcher);
    while (true) {
      const auto harvest = dispatcher.harvest(kCommitEvery);
      if (interrupted() || harvest.error) hall.abandon();
      lineup_.check_unchanged();
      store(harvest, progress);
      if (harvest.last && harvest.error) std::rethrow_exception(harvest.error);
      if (harvest.last) return dispatcher.is_exhausted();
      progress.show(harvest.planned, harvest.status);
      if (field_changed()) dispatcher.close();
    }
  }

  TournamentProgress conclusion() const {
    return {schedule_->planned(), true, schedule_->conclusion()};
  }

 private:
  void store(const Dispatcher::Harvest& harvest, Progress& progress) {
    if (harvest.games.empty()) return;
    Transaction transaction(database_);
    store_games(database_, tournament_.id, field_.version_ids, harvest.games);
    if (std::exchange(planned_, harvest.planned) != harvest.planned) {
      store_progress(database_, tournament_.id, {planned_});
    }
    transaction.commit();
    const auto faulted = [](const GameRecord& game) { return is_fault(game.outcome.reason); };
    progress.add(std::ssize(harvest.games), std::ranges::count_if(harvest.games, faulted));
  }

  const Database& database_;
  const Plan& plan_;
  StoredTournament tournament_;
  Field field_;
  std::unique_ptr<Schedule> schedule_;
  Lineup lineup_;
  std::optional<std::int64_t> planned_ = schedule_->planned();
};

void announce(const Plan& plan, const StoredTournament& tournament) {
  std::string games = plan.planned ? counted(*plan.planned, "game") : "open-ended";
  if (plan.spec.shard) games += " in shard " + to_string(*plan.spec.shard);
  if (plan.stored > 0) games += ", " + with_commas(plan.stored) + " stored already";
  note(fmt::format("{}: {} of {}, {}, {} at once", plan.spec.name,
                   plan.spec.sprt ? "sequential test" : to_string(plan.spec.format),
                   counted(std::ssize(tournament.rated_entries()), "bot"), games,
                   plan.concurrency));
  for (const auto& warning : plan.warnings) warn(warning);
}

/// Returns the number of games played.
std::int64_t play_out(const Database& database, const Database* submissions, Planner& planner) {
  const auto stamp = [&] { return submissions != nullptr ? submissions_stamp(*submissions) : ""; };
  std::string seen = stamp();
  Plan plan = planner.plan(submissions, &database);
  StoredTournament tournament = store_plan(database, plan);
  const std::int64_t id = tournament.id;
  if (!tournament.finished.empty() && update_completion(database, tournament)) {
    refresh_ratings(database, id);
    return 0;
  }
  announce(plan, tournament);
  const bool takes_newcomers =
      plan.spec.format == Format::league &&
      std::ranges::any_of(plan.spec.bots, &std::optional<SubmissionRef>::has_value,
                          &BotSpec::submitted);
  Progress progress(plan.stored);
  while (true) {
    {
      Stretch stretch(database, plan, tournament);
      const bool over = stretch.play(progress, [&] { return takes_newcomers && stamp() != seen; });
      // In this order, so that a finished tournament always has its ratings.
      refresh_ratings(database, id);
      if (over) store_progress(database, id, stretch.conclusion());
      if (over || interrupted()) break;
    }
    seen = stamp();
    plan = planner.plan(submissions, &database);
    tournament = store_plan(database, plan);
    note("The submissions have changed; the league now has " +
         counted(std::ssize(tournament.rated_entries()), "bot") + ".");
  }
  if (progress.played() > 0) {
    note(fmt::format("Played {} in {:.1f} s.", counted(progress.played(), "game"),
                     progress.elapsed().count()));
  }
  return progress.played();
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
  const auto submissions = open_submissions(spec, paths.submissions);
  return planner.plan(submissions ? submissions.get() : results.get(), results.get());
}

}  // namespace

Plan plan_tournament(const TournamentSpec& spec, const Databases& paths) {
  Planner planner(spec, paths.results);
  return plan_read_only(planner, spec, paths);
}

RunResult run_tournament(const TournamentSpec& spec, const Databases& paths) {
  Planner planner(spec, paths.results);
  plan_read_only(planner, spec, paths);

  take_over_signals();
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
    result.played = play_out(*result.database, submissions ? submissions.get() : own, planner);
  } catch (const Failure& failure) {
    if (!stored) throw;
    throw Failure(std::string(failure.what()) +
                  ".\nThe run has stopped. Nothing was scored against a bot for this, and the same "
                  "command plays on from the games that are stored.");
  }
  result.tournament = require_tournament(*result.database, spec.name);
  return result;
}

int conclude_run(const RunResult& result) {
  const bool stored = result.stored;
  if (result.tournament.finished.empty()) {
    note(stored ? "Interrupted. The games so far are stored; the same command plays on."
                : "Interrupted. With --name, a match is stored and can be resumed.");
    return 130;
  }
  if (result.played == 0) {
    note(
        fmt::format("The tournament {} is already finished. To start another, add --name NEW-NAME; "
                    "to extend this one, ask for more games or bots.",
                    in_quotes(result.tournament.spec.name)));
  } else if (stored) {
    const std::string near = fs::proximate(result.database->path());
    note("The games are in " + (near.starts_with("..") ? result.database->path() : near) + ".");
  }
  return 0;
}

}  // namespace congkak::arena
