#include "arena/tournament/game_queue.hpp"

#include <algorithm>
#include <utility>

namespace congkak::arena {
namespace {

/// Games wait in memory to be stored. This many trigger a commit, and at twice as many the workers
/// pause.
constexpr std::size_t kGamesPerCommit = 1000;

}  // namespace

GameQueue::GameQueue(const Segment& segment, std::stop_token stop)
    : conditions_(segment.plan.spec.conditions),
      lottery_(segment.plan, segment.bots.entries),
      schedule_(*segment.schedule),
      stored_(segment.stored),
      stop_(std::move(stop)) {
  for (const std::string& name : segment.bots.names) {
    bots_.push_back(&*std::ranges::find_if(segment.plan.entries, [&](const PlannedEntry& one) {
      return one.entry.version.name == name;
    }));
  }
}

bool GameQueue::has_backlog() const { return finished_.size() >= 2 * kGamesPerCommit; }

std::vector<GameKey> GameQueue::take_of_pairing(std::optional<GameKey> like, std::size_t most) {
  std::vector<GameKey> keys;
  while (!closed_ && !has_backlog() && keys.size() < most) {
    const auto key =
        held_ ? std::exchange(held_, std::nullopt) : next_missing(schedule_, stored_, stop_);
    if (!like) like = key;
    if (!key || key->first != like->first || key->second != like->second) {
      held_ = key;
      break;
    }
    keys.push_back(*key);
    ++in_play_;
  }
  return keys;
}

std::vector<GameKey> GameQueue::take_more(const GameKey& like, std::size_t most) {
  const std::lock_guard lock(mutex_);
  return take_of_pairing(like, most);
}

std::vector<GameKey> GameQueue::take(std::size_t most) {
  std::unique_lock lock(mutex_);
  std::vector<GameKey> keys;
  while (!closed_ && (keys = take_of_pairing(std::nullopt, most)).empty()) {
    if (in_play_ == 0 && !has_backlog()) {
      closed_ = exhausted_ = true;
    } else {
      can_take_.wait(lock);
    }
  }
  // Another worker may find a game too, or that there are none.
  closed_ ? can_take_.notify_all() : can_take_.notify_one();
  return keys;
}

GameSetup GameQueue::begin_game(const GameKey& key) {
  GameSetup setup{.key = key,
                  .rules = conditions_.rules,
                  .goal = goal_of(conditions_.scoring),
                  .adjudicate = conditions_.adjudicate,
                  .opening = lottery_.opening(key)};  // may be slow, so not under the lock
  setup.seeds = lottery_.seeds(key);
  for (const Seat seat : kSeats) setup.time[seat] = bots_[key.bot_at(seat)]->time;
  const std::lock_guard lock(mutex_);
  setup.options = schedule_.options_of(key);
  return setup;
}

bool GameQueue::finish_game(GameRecord game) {
  const std::lock_guard lock(mutex_);
  schedule_.record(game.outcome);
  --in_play_;
  finished_.push_back(std::move(game));
  if (finished_.size() == kGamesPerCommit) can_collect_.notify_one();
  can_take_.notify_one();
  return !closed_;
}

void GameQueue::warn(std::string warning) {
  const std::lock_guard lock(mutex_);
  warnings_.push_back(std::move(warning));
}

void GameQueue::machine_ended(std::exception_ptr error) {
  const std::lock_guard lock(mutex_);
  has_ended_ = true;
  error_ = std::move(error);
  can_collect_.notify_one();
}

FinishedGames GameQueue::collect(std::chrono::milliseconds longest) {
  std::unique_lock lock(mutex_);
  can_collect_.wait_for(lock, longest,
                        [&] { return has_ended_ || finished_.size() >= kGamesPerCommit; });
  can_take_.notify_one();
  return {std::exchange(finished_, {}),
          std::exchange(warnings_, {}),
          schedule_.planned(),
          schedule_.status(),
          has_ended_,
          exhausted_,
          error_};
}

void GameQueue::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  can_take_.notify_all();
}

}  // namespace congkak::arena
