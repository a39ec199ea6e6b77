#include "arena/machines/pooled_run.hpp"

#include "arena/machines/dispatcher.hpp"

namespace congkak::arena {
namespace {

std::atomic<std::int64_t> last_run_id{0};

}  // namespace

PooledRun::PooledRun(GameFeed& games, RunTerms run_terms, Dispatcher& dispatcher)
    : feed(games), terms(std::move(run_terms)), id(++last_run_id), dispatcher_(dispatcher) {
  feed.announce_games = [&dispatcher] { dispatcher.wake_machines(); };
}

std::vector<GameKey> PooledRun::take(std::size_t most, const std::optional<GameKey>& like) {
  return is_over() ? std::vector<GameKey>() : reserve(feed.take(most, like));
}

std::vector<GameKey> PooledRun::take_wanted(const PairingFilter& is_wanted) {
  return is_over() ? std::vector<GameKey>() : reserve(feed.take_wanted(is_wanted));
}

bool PooledRun::has_games_in_play() {
  const std::lock_guard lock(time_mutex_);
  return reserved_ > 0;
}

std::vector<GameKey> PooledRun::reserve(std::vector<GameKey> keys) {
  if (keys.empty()) return keys;
  const std::lock_guard lock(time_mutex_);
  const double expected = static_cast<double>(keys.size()) * seconds_a_game_;
  reserved_ += std::ssize(keys);
  seconds_charged_ahead_ += expected;
  dispatcher_.charge(terms.account, expected);
  return keys;
}

void PooledRun::settle(std::int64_t games, double seconds) {
  const std::lock_guard lock(time_mutex_);
  const double charged =
      seconds_charged_ahead_ * static_cast<double>(games) / static_cast<double>(reserved_);
  reserved_ -= games;
  seconds_charged_ahead_ -= charged;
  if (seconds > 0) seconds_a_game_ = (seconds_a_game_ + seconds / static_cast<double>(games)) / 2;
  dispatcher_.correct_charge(terms.account, seconds - charged);
}

void PooledRun::finish(std::vector<GameRecord> games) {
  std::chrono::duration<double> took{};
  for (const GameRecord& game : games) {
    took += game.took;
    const auto name_at = [&](Seat seat) {
      return &feed.bot(game.outcome.key.bot_at(seat)).bot.name;
    };
    dispatcher_.log.note_game(game, {name_at(Seat::south), name_at(Seat::north)});
  }
  settle(std::ssize(games), took.count());
  feed.finish_games(std::move(games));
}

void PooledRun::give_back(const std::vector<GameKey>& keys) {
  if (keys.empty()) return;
  settle(std::ssize(keys), 0);
  feed.give_back(keys);
}

void PooledRun::drop() {
  if (drop_.request_stop()) dispatcher_.wake_machines();
}

void PooledRun::begin_leaving() {
  is_leaving_ = true;
  if (has_games_in_play()) drop_.request_stop();
  dispatcher_.wake_machines();
}

std::unique_ptr<Court> PooledRun::borrow_court(int thread) {
  const std::lock_guard lock(courts_mutex_);
  auto idle = idle_courts_.find(thread);
  if (idle == idle_courts_.end() && courts_ < terms.most_local_courts) {
    auto court = std::make_unique<Court>(terms.court, ++last_court_number_, dropped());
    ++courts_;
    return court;
  }
  if (idle == idle_courts_.end()) idle = idle_courts_.begin();
  if (idle != idle_courts_.end()) return std::move(idle_courts_.extract(idle).mapped());
  is_court_awaited_ = true;
  return nullptr;
}

void PooledRun::return_court(std::unique_ptr<Court> court, int thread) {
  std::unique_lock lock(courts_mutex_);
  if (!court) --courts_;
  if (court) idle_courts_.emplace(thread, std::move(court));
  const bool is_awaited = std::exchange(is_court_awaited_, false);
  lock.unlock();
  if (is_awaited && feed.has_games()) dispatcher_.wake_machines();
}

void PooledRun::close_courts() {
  if (drop_.stop_requested()) return;
  for (const auto& [thread, court] : idle_courts_) court->send_quit();
  const auto deadline = Clock::now() + std::chrono::seconds(1);
  for (const auto& [thread, court] : idle_courts_) court->await_exit(deadline);
}

}  // namespace congkak::arena
