#include "arena/tournament/dispatcher.hpp"

#include <utility>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"

namespace congkak::arena {
namespace {

/// Games wait in memory to be stored. So many make a commit, and at twice that the tables pause.
constexpr std::size_t kFullHarvest = 250;

}  // namespace

Dispatcher::Dispatcher(Schedule& schedule, OutcomeLookup stored, int tables)
    : schedule_(schedule), stored_(std::move(stored)), tables_(tables) {}

std::optional<GameKey> Dispatcher::next_missing() {
  if (held_) return std::exchange(held_, std::nullopt);
  while (const auto key = schedule_.next()) {
    const auto outcome = stored_(*key);
    if (!outcome) return key;
    schedule_.record(*outcome);
    // Going through millions of stored games takes a while.
    if (interrupted()) throw Interrupted();
  }
  return std::nullopt;
}

bool Dispatcher::has_backlog() const { return finished_.size() >= 2 * kFullHarvest; }

std::vector<GameKey> Dispatcher::take_run(std::optional<GameKey> like, std::size_t most) {
  std::vector<GameKey> keys;
  while (!closed_ && !has_backlog() && keys.size() < most) {
    const auto key = next_missing();
    if (!like) like = key;
    if (!key || key->first != like->first || key->second != like->second) {
      held_ = key;
      break;
    }
    keys.push_back(*key);
    ++owed_;
  }
  return keys;
}

std::vector<GameKey> Dispatcher::take_more(const GameKey& like, std::size_t most) {
  const std::lock_guard lock(mutex_);
  return take_run(like, most);
}

std::vector<GameKey> Dispatcher::take(std::size_t most) {
  std::unique_lock lock(mutex_);
  std::vector<GameKey> keys;
  while (!closed_ && (keys = take_run(std::nullopt, most)).empty()) {
    if (owed_ == 0 && !has_backlog()) {
      closed_ = exhausted_ = true;
    } else {
      work_.wait(lock);
    }
  }
  // Another table may find a game too, or that there are none.
  closed_ ? work_.notify_all() : work_.notify_one();
  return keys;
}

bool Dispatcher::hand_in(GameRecord game) {
  const std::lock_guard lock(mutex_);
  schedule_.record(game.outcome);
  --owed_;
  finished_.push_back(std::move(game));
  if (finished_.size() == kFullHarvest) news_.notify_one();
  work_.notify_one();
  return !closed_;
}

void Dispatcher::leave(std::exception_ptr error) {
  const std::lock_guard lock(mutex_);
  if (!error_) error_ = std::move(error);
  --tables_;
  closed_ = true;
  work_.notify_all();
  news_.notify_one();
}

Dispatcher::Harvest Dispatcher::harvest(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  news_.wait_for(lock, patience, [&] { return tables_ == 0 || finished_.size() >= kFullHarvest; });
  work_.notify_one();
  return {std::exchange(finished_, {}), schedule_.planned(), schedule_.status(), tables_ == 0,
          error_};
}

void Dispatcher::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  work_.notify_all();
}

bool Dispatcher::is_exhausted() {
  const std::lock_guard lock(mutex_);
  return exhausted_;
}

}  // namespace congkak::arena
