#include "arena/tournament/run_segment.hpp"

#include <algorithm>
#include <utility>

#include "arena/formats/sharded.hpp"
#include "arena/games/transcript.hpp"
#include "arena/store/games.hpp"
#include "arena/tournament/playing.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {

RunSegment::RunSegment(const Database& database, const Plan& plan, StoredTournament tournament,
                       RunProgress& progress)
    : database_(database),
      plan_(plan),
      tournament_(std::move(tournament)),
      progress_(progress),
      active_(plan.spec.format, tournament_.entries),
      reader_(plan.so_far ? Database::open_to_read(database.path()) : nullptr),
      stored_(reader_ ? stored_games(*reader_, tournament_.id, active_) : StoredGames()),
      schedule_(make_own_share(active_.lineup(tournament_), tournament_.shard)),
      factory_(plan, active_) {
  schedule_->resume(stored_);
}

bool RunSegment::play(const std::stop_token& stop, RunObserver& observer,
                      const std::function<bool()>& entries_changed) {
  const bool ran_out = play_games(stop, observer, entries_changed);
  Transaction transaction(database_);
  const bool over = ran_out && !has_new_ruling();
  refresh_ratings(database_, load_tournament(database_, tournament_.id));
  if (over)
    store_progress(database_, tournament_.id,
                   {schedule_->planned(), true, schedule_->conclusion()});
  transaction.commit();
  return over;
}

bool RunSegment::has_new_ruling() const {
  return rulings_stamp(database_, tournament_.id) != tournament_.rulings;
}

bool RunSegment::play_games(const std::stop_token& stop, RunObserver& observer,
                            const std::function<bool()>& entries_changed) {
  progress_.planned = schedule_->planned();
  store_progress(database_, tournament_.id, {progress_.planned});
  GameQueue queue(*schedule_, stored_, plan_.concurrency, stop);
  return play_queue(plan_, factory_, queue, stop, observer, [&](const FinishedGames& finished) {
    store(finished);
    progress_.status = finished.status;
    if (finished.last) return NextStep::play_on;
    observer.on_progress(progress_);
    const bool changed = entries_changed();
    if (has_new_ruling()) return NextStep::drop_games_in_play;
    return changed ? NextStep::finish_games_in_play : NextStep::play_on;
  });
}

void RunSegment::store(const FinishedGames& finished) {
  if (finished.games.empty()) return;
  Transaction transaction(database_);
  // These games may no longer be wanted. Those that are get played again.
  if (has_new_ruling()) return;
  std::int64_t id = store_games(database_, tournament_.id, active_.version_ids, finished.games);
  if (std::exchange(progress_.planned, finished.planned) != finished.planned) {
    store_progress(database_, tournament_.id, {finished.planned});
  }
  transaction.commit();
  for (const GameRecord& game : finished.games) {
    for (const TranscriptGap& gap : game.transcript_gaps) write_game_id(gap, id);
    ++id;
  }
  progress_.played += std::ssize(finished.games);
  progress_.faults += std::ranges::count_if(finished.games, ended_in_fault);
}

}  // namespace congkak::arena
