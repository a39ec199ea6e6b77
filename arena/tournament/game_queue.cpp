#include "arena/tournament/game_queue.hpp"

#include <algorithm>

#include "arena/common/errors.hpp"

namespace congkak::arena {
namespace {

/// Games wait in memory to be stored. This many trigger a commit, and at twice as many the machines
/// get no more.
constexpr std::size_t kGamesPerCommit = 1000;

}  // namespace

GameQueue::GameQueue(const Segment& segment, std::stop_token stop)
    : segment_(segment),
      lottery_(segment.plan, segment.bots.entries),
      schedule_(*segment.schedule),
      stored_(segment.stored),
      stop_(std::move(stop)) {
  std::unique_lock lock(mutex_);
  release(lock);
}

void GameQueue::pull() try {
  const bool is_urgent = schedule_.is_urgent();
  std::vector<GameKey> keys;
  // An even game is followed by the other of its pair, unless that is stored.
  while (keys.empty() || keys.back().number % 2 == 0) {
    const auto key = next_missing(schedule_, stored_, stop_);
    if (!key) break;
    keys.push_back(*key);
  }
  ready_.insert(is_urgent ? ready_.begin() + urgent_ : ready_.end(), keys.begin(), keys.end());
  if (is_urgent) urgent_ += std::ssize(keys);
} catch (...) {
  if (!stop_.stop_requested()) error_ = std::current_exception();
  closed_ = true;
}

bool GameQueue::can_give() {
  if (closed_ || finished_.size() >= 2 * kGamesPerCommit) return false;
  if (ready_.empty() || (urgent_ == 0 && schedule_.is_urgent())) pull();
  return !closed_ && !ready_.empty();
}

void GameQueue::release(std::unique_lock<std::mutex>& lock) {
  if (!closed_ && in_play_ == 0 && ready_.empty()) {
    pull();
    if (!closed_ && ready_.empty()) closed_ = exhausted_ = true;
  }
  const bool has_news = is_awaited_ && can_give();
  if (has_news) is_awaited_ = false;
  if (has_ended() || finished_.size() >= kGamesPerCommit) can_collect_.notify_one();
  lock.unlock();
  if (has_news) announce_games();
}

std::vector<GameKey> GameQueue::take(std::size_t most, const std::optional<GameKey>& like) {
  const std::lock_guard lock(mutex_);
  std::vector<GameKey> keys;
  while (keys.size() < most && can_give()) {
    const GameKey& wanted = !keys.empty() ? keys.front() : like ? *like : ready_.front();
    if (!are_one_pairing(wanted, ready_.front())) break;
    const std::ptrdiff_t before = std::ssize(keys);
    move_pair(ready_, keys);
    urgent_ = std::max<std::ptrdiff_t>(0, urgent_ - (std::ssize(keys) - before));
  }
  in_play_ += std::ssize(keys);
  is_awaited_ = is_awaited_ || (keys.empty() && !like);
  return keys;
}

std::vector<GameKey> GameQueue::take_wanted(const PairingFilter& is_wanted) {
  // The games that are passed over wait in memory for another machine.
  constexpr std::ptrdiff_t kMostPassedOver = 20'000;
  const std::lock_guard lock(mutex_);
  std::ptrdiff_t first = 0;
  while (can_give() && first < kMostPassedOver) {
    first = std::find_if(ready_.begin() + first, ready_.end(), is_wanted) - ready_.begin();
    if (first < std::ssize(ready_)) {
      std::vector<GameKey> keys;
      move_pair(ready_, keys, first);
      if (first < urgent_) urgent_ = std::max<std::ptrdiff_t>(0, urgent_ - std::ssize(keys));
      in_play_ += std::ssize(keys);
      return keys;
    }
    const std::ptrdiff_t urgent_before = urgent_;
    pull();
    if (std::ssize(ready_) == first) break;
    if (urgent_ != urgent_before) first = 0;
  }
  is_awaited_ = true;
  return {};
}

bool GameQueue::has_games() {
  const std::lock_guard lock(mutex_);
  if (can_give()) return true;
  is_awaited_ = true;
  return false;
}

bool GameQueue::is_urgent() {
  const std::lock_guard lock(mutex_);
  return urgent_ > 0 || schedule_.is_urgent();
}

Contestant& GameQueue::bot(int index) {
  std::unique_lock all(contestants_mutex_);
  Slot& slot = contestants_[index];
  all.unlock();
  const std::lock_guard own(slot.mutex);
  Contestant& contestant = slot.contestant;
  if (slot.is_ready) return contestant;
  std::shared_lock reading(bots_mutex_);
  PlannedEntry planned = segment_.planned(index);
  reading.unlock();
  contestant.bot.launch = planned.located ? segment_.plan.launches.at(planned.entry.version.name)
                                          : segment_.admit(planned);
  contestant.located = planned.located.value();
  contestant.is_submission = planned.entry.version.submitted();
  Bot& bot = contestant.bot;
  bot.name = planned.entry.version.name;
  bot.time = planned.time;

  bot.watch = planned.watch;
  bot.warn = [this](std::string warning) { warn(std::move(warning)); };
  slot.is_ready = true;
  return contestant;
}

GameSetup GameQueue::begin_game(const GameKey& key) {
  const Conditions& conditions = segment_.plan.spec.conditions;
  std::shared_lock reading(bots_mutex_);
  GameSetup setup{.key = key,
                  .rules = conditions.rules,
                  .goal = goal_of(conditions.scoring),
                  .adjudicate = conditions.adjudicate,
                  .opening = lottery_.opening(key)};  // may be slow, so not under the lock
  setup.seeds = lottery_.seeds(key);
  for (const Seat seat : kSeats) setup.time[seat] = segment_.planned(key.bot_at(seat)).time;
  reading.unlock();
  const std::lock_guard lock(mutex_);
  setup.options = schedule_.options_of(key);
  return setup;
}

void GameQueue::finish_games(std::vector<GameRecord> games) {
  std::unique_lock lock(mutex_);
  in_play_ -= std::ssize(games);
  for (GameRecord& game : games) {
    schedule_.charge(game.outcome.key, game.took);
    schedule_.record(game.outcome);
    finished_.push_back(std::move(game));
  }
  release(lock);
}

void GameQueue::give_back(const std::vector<GameKey>& keys) {
  std::unique_lock lock(mutex_);
  in_play_ -= std::ssize(keys);
  ready_.insert(ready_.begin() + urgent_, keys.begin(), keys.end());
  release(lock);
}

void GameQueue::warn(std::string warning) {
  const std::lock_guard lock(mutex_);
  warnings_.push_back(std::move(warning));
}

void GameQueue::fail(std::exception_ptr error, const GameKey& /*game*/) {
  std::unique_lock lock(mutex_);
  if (!error_) error_ = std::move(error);
  closed_ = true;
  release(lock);
}

FinishedGames GameQueue::collect(std::chrono::milliseconds longest) {
  std::unique_lock lock(mutex_);
  can_collect_.wait_for(lock, longest,
                        [&] { return has_ended() || finished_.size() >= kGamesPerCommit; });
  FinishedGames finished{std::exchange(finished_, {}),
                         std::exchange(warnings_, {}),
                         schedule_.planned(),
                         schedule_.status(),
                         has_ended(),
                         exhausted_,
                         error_};
  release(lock);
  return finished;
}

bool GameQueue::change_segment(const std::function<void()>& change) {
  std::unique_lock bots(bots_mutex_);
  std::unique_lock lock(mutex_);
  change();
  bots.unlock();
  const bool is_open = !closed_;
  release(lock);
  return is_open;
}

void GameQueue::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  release(lock);
}

}  // namespace congkak::arena
