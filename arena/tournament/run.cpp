#include "arena/tournament/run.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/formats/sharded.hpp"
#include "arena/store/games.hpp"
#include "arena/store/overviews.hpp"
#include "arena/tournament/driver.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {
namespace {

class TournamentJob final : public Job {
 public:
  TournamentJob(const TournamentSpec& spec, Databases paths, std::stop_token stop,
                RunObserver& observer)
      : spec_(spec),
        paths_(std::move(paths)),
        stop_(std::move(stop)),
        observer_(observer),
        planner_(spec, paths_.results, stop_) {}

  Plan plan(const Database* results) override {
    const bool one_file = results != nullptr && paths_.submissions == paths_.results;
    const auto submissions = one_file ? nullptr : open_submissions(spec_, paths_.submissions);
    return planner_.plan(submissions ? submissions.get() : results, results);
  }

  std::shared_ptr<const Segment> begin(const Database& results) override {
    if (!std::exchange(has_begun_, true))
      submissions_ = open_submissions(spec_, paths_.submissions);
    // Even if the config names no submission, a ruling may have put one in.
    const Database* own = paths_.results.empty() ? nullptr : &results;
    seen_ = newcomers_stamp();
    auto [plan, tournament] =
        planner_.plan_and_store(submissions_ ? submissions_.get() : own, results);
    if (!tournament.finished.empty() && settle(results, tournament.id)) return nullptr;
    planner_.try_submissions(plan);
    if (tournament_.id != 0) observer_.on_note(reason_for(plan, tournament));
    tournament_ = tournament;

    auto segment = std::make_shared<Segment>(
        Segment{.plan = std::move(plan), .bots = {spec_.format, tournament.entries}});
    if (segment->plan.so_far) {
      segment->reader = Database::open_to_read(results.path());
      segment->stored = stored_games(*segment->reader, tournament.id, segment->bots);
    }
    segment->schedule = make_own_share(segment->bots.lineup(tournament), tournament.shard);
    segment->schedule->resume(segment->stored);
    store_planned(results, segment->schedule->planned());
    return segment;
  }

  NextStep store(const Database& results, const Segment& segment,
                 const FinishedGames& finished) override {
    const auto store_more = [&] {
      if (finished.planned != tournament_.planned) store_planned(results, finished.planned);
    };
    if (!store_unless_ruled(results, tournament_, segment, finished.games, store_more))
      return NextStep::drop_games_in_play;
    return newcomers_stamp() == seen_ ? NextStep::play_on : NextStep::finish_games_in_play;
  }

  bool end(const Database& results, const Segment& segment, bool ran_out) override {
    Transaction transaction(results);
    const bool over = ran_out && !has_new_ruling(results, tournament_);
    refresh_ratings(results, load_tournament(results, tournament_.id));
    if (over) {
      store_progress(results, tournament_.id,
                     {segment.schedule->planned(), true, segment.schedule->conclusion()});
    }
    transaction.commit();
    return over;
  }

  bool has_begun() const { return has_begun_; }

 private:
  /// Changes whenever a league has new or retired submissions to take in.
  std::string newcomers_stamp() const {
    const bool is_open =
        format_of(spec_.format).pairings == Pairings::open && !spec_.purpose.is_in_contest();
    return is_open && submissions_ ? submissions_stamp(*submissions_) : "";
  }

  void store_planned(const Database& results, std::optional<std::int64_t> planned) {
    store_progress(results, tournament_.id, {planned});
    tournament_.planned = planned;
  }

  /// Why a segment after the first has begun.
  std::string reason_for(const Plan& plan, const StoredTournament& now) const {
    if (now.rulings != tournament_.rulings) return "A ruling was made; the run goes on under it.";
    return fmt::format("The submissions have changed; the league now has {}.",
                       counted(plan.bots_playing(), "bot"));
  }

  const TournamentSpec& spec_;
  Databases paths_;
  std::stop_token stop_;
  RunObserver& observer_;
  Planner planner_;
  std::unique_ptr<Database> submissions_;
  StoredTournament tournament_;  ///< As it was when the segment began.
  std::string seen_;             ///< The newcomers_stamp() at that time.
  bool has_begun_ = false;
};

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
  RunObserver silent;
  const auto results = paths.results.empty() ? nullptr : Database::open_to_read(paths.results);
  return TournamentJob(spec, paths, {}, silent).plan(results.get());
}

RunResult run_tournament(const TournamentSpec& spec, const Databases& paths,
                         const std::stop_token& stop, RunObserver& observer, Pool* pool) {
  TournamentJob job(spec, paths, stop, observer);
  try {
    Run run = drive(job, paths.results, pool, stop, observer);
    StoredTournament tournament = require_tournament(*run.database, spec.name);
    return {std::move(run.database), std::move(tournament), run.played, !paths.results.empty()};
  } catch (const Failure& failure) {
    if (paths.results.empty() || !job.has_begun()) throw;
    throw Failure(std::string(failure.what()) +
                  ".\nThe run has stopped. Nothing was scored against a bot for this, and the same "
                  "command plays on from the games that are stored.");
  }
}

}  // namespace congkak::arena
