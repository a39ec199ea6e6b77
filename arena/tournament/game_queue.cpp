#include "arena/tournament/game_queue.hpp"

#include <utility>

#include "arena/common/stop.hpp"

namespace congkak::arena {
namespace {

/// Games wait in memory to be stored. This many trigger a commit, and at twice as many the workers
/// pause.
constexpr std::size_t kGamesPerCommit = 1000;

}  // namespace

GameQueue::GameQueue(Schedule& schedule, const StoredGames& stored, int workers,
                     std::stop_token stop)
    : schedule_(schedule), stored_(stored), stop_(std::move(stop)), workers_(workers) {}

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

bool GameQueue::finish_game(GameRecord game) {
  const std::lock_guard lock(mutex_);
  schedule_.record(game.outcome);
  --in_play_;
  finished_.push_back(std::move(game));
  if (finished_.size() == kGamesPerCommit) can_collect_.notify_one();
  can_take_.notify_one();
  return !closed_;
}

void GameQueue::worker_ended(std::exception_ptr error) {
  const std::lock_guard lock(mutex_);
  if (!error_) error_ = std::move(error);
  --workers_;
  closed_ = true;
  can_take_.notify_all();
  can_collect_.notify_one();
}

FinishedGames GameQueue::collect(std::chrono::milliseconds longest) {
  std::unique_lock lock(mutex_);
  can_collect_.wait_for(lock, longest,
                        [&] { return workers_ == 0 || finished_.size() >= kGamesPerCommit; });
  can_take_.notify_one();
  return {std::exchange(finished_, {}), schedule_.planned(), schedule_.status(), workers_ == 0,
          error_};
}

void GameQueue::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  can_take_.notify_all();
}

bool GameQueue::is_exhausted() {
  const std::lock_guard lock(mutex_);
  return exhausted_;
}

}  // namespace congkak::arena
