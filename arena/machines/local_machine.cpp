#include "arena/machines/local_machine.hpp"

#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/games/cores.hpp"

namespace congkak::arena {
namespace {

/// A thread stays with a pairing for about this long. Less would spread a pairing of quick bots
/// over all the courts, each with new processes. More would keep other runs waiting.
constexpr std::chrono::milliseconds kTimePerTurn{100};

std::size_t games_a_turn(Clock::duration pace) {
  return static_cast<std::size_t>(
      std::clamp<std::int64_t>(kTimePerTurn / std::max(pace, Clock::duration(1)), 1, 64));
}

/// The games of one pairing that a thread plays in a row. It gives back those that it has not
/// finished.
class TurnOfGames final : public GameSource {
 public:
  /// `may_stay` says whether to go on with the pairing when the turn's time is over.
  TurnOfGames(PooledRun& run, const std::vector<GameKey>& keys, const std::string& machine,
              Clock::duration& pace, std::function<bool()> may_stay)
      : run_(run),
        pairing_(keys.front()),
        machine_(machine),
        pace_(pace),
        may_stay_(std::move(may_stay)) {
    reserve(keys);
  }
  ~TurnOfGames() override { run_.give_back({unfinished_.begin(), unfinished_.end()}); }
  TurnOfGames(const TurnOfGames&) = delete;
  TurnOfGames& operator=(const TurnOfGames&) = delete;

  /// What came before, such as waiting for a bot's files, is not the games' time.
  void start_clock() { began_ = last_finished_at_ = Clock::now(); }

  bool has_more() override {
    if (!last_begun_ || (!waiting_.empty() && are_one_pair(*last_begun_, waiting_.front())))
      return true;
    if (Clock::now() - began_ > 2 * kTimePerTurn) {
      for (const GameKey& key : waiting_) unfinished_.erase(key);
      run_.give_back({waiting_.begin(), waiting_.end()});
      waiting_.clear();
      if (!may_stay_()) return false;
      began_ = Clock::now();
    }
    if (waiting_.empty()) reserve(run_.take(games_a_turn(pace_), pairing_));
    return !waiting_.empty();
  }

  GameSetup take() override {
    last_begun_ = waiting_.front();
    waiting_.pop_front();
    return run_.feed.begin_game(*last_begun_);
  }

  void finish_game(GameRecord game) override {
    const auto now = Clock::now();
    const Clock::duration took = now - std::exchange(last_finished_at_, now);
    pace_ = (3 * pace_ + took) / 4;
    game.took = std::chrono::duration_cast<std::chrono::microseconds>(took);
    game.machine = machine_;

    GameKey partner = game.outcome.key;
    partner.number ^= 1;
    std::vector<GameRecord> games;
    if (auto first = halves_.extract(partner)) games.push_back(std::move(first.mapped()));
    if (games.empty() && run_.terms.keeps_pairs && unfinished_.contains(partner)) {
      const GameKey key = game.outcome.key;
      halves_.emplace(key, std::move(game));
      return;
    }
    games.push_back(std::move(game));
    for (const GameRecord& one : games) unfinished_.erase(one.outcome.key);
    run_.finish(std::move(games));
  }

 private:
  void reserve(const std::vector<GameKey>& keys) {
    waiting_.assign(keys.begin(), keys.end());
    unfinished_.insert(keys.begin(), keys.end());
  }

  PooledRun& run_;
  GameKey pairing_;
  const std::string& machine_;
  Clock::duration& pace_;
  std::function<bool()> may_stay_;
  std::deque<GameKey> waiting_;
  std::set<GameKey> unfinished_;
  std::map<GameKey, GameRecord> halves_;  ///< Played, but waiting for the other game of the pair.
  std::optional<GameKey> last_begun_;
  Clock::time_point began_;
  Clock::time_point last_finished_at_;
};

}  // namespace

struct LocalMachine::Thread {
  Thread(LocalMachine& owner, int index)
      : machine(owner),
        number(index),
        placement{owner.options_.cores,
                  share_of(owner.options_.cores, index, owner.options_.threads),
                  2 * owner.options_.threads <= owner.options_.usable_cores},
        doorbell(owner.dispatcher_, owner.stop_.get_token()),
        thread([this] { work(); }) {}

  void work() {
    while (!machine.stop_.stop_requested()) {
      if (!play_a_turn()) doorbell.wait();
    }
  }

  /// Returns false if no run has a game for it.
  bool play_a_turn() {
    std::unique_lock<TurnLock> core;
    if (machine.options_.core_turns != nullptr)
      core = std::unique_lock(*machine.options_.core_turns);
    std::vector<std::shared_ptr<PooledRun>> runs = machine.dispatcher_.runs_in_turn();
    for (auto& run : runs) {
      if (run->is_over() || !run->feed.has_games()) continue;
      std::unique_ptr<Court> court;
      try {
        court = run->borrow_court(number);
      } catch (const Failure&) {
        run->feed.fail(std::current_exception(), {});
      }
      if (!court) continue;
      const std::vector<GameKey> keys = run->take(games_a_turn(pace));
      if (!keys.empty()) {
        // The other runs could not leave the pool while this thread holds them.
        std::ranges::for_each(runs, [&](auto& other) {
          if (other != run) other.reset();
        });
        if (!play(*run, *court, keys)) court.reset();
      }
      run->return_court(std::move(court), number);
      if (!keys.empty()) return true;
    }
    return false;
  }

  /// Returns false if the games were cut short, which leaves the court of no more use.
  bool play(PooledRun& run, Court& court, const std::vector<GameKey>& keys) {
    TurnOfGames turn(run, keys, machine.options_.name, pace, [this] {
      return machine.options_.core_turns == nullptr && !machine.stop_.stop_requested() &&
             machine.dispatcher_.has_one_run();
    });
    try {
      Bot& first = run.feed.bot(keys.front().first).bot;
      Bot& second = run.feed.bot(keys.front().second).bot;
      turn.start_clock();
      court.move_to(placement);
      court.play(first, second, turn);
      return true;
    } catch (const Interrupted&) {
      run.drop();
    } catch (...) {
      run.feed.fail(std::current_exception(), keys.front());
    }
    return false;
  }

  LocalMachine& machine;
  int number;
  Placement placement;
  Clock::duration pace = kTimePerTurn;  ///< How long its games have lately taken.
  Doorbell doorbell;
  std::jthread thread;
};

LocalMachine::LocalMachine(Dispatcher& dispatcher, LocalOptions options)
    : dispatcher_(dispatcher), options_(std::move(options)) {
  try {
    for (int number = 0; number < options_.threads; ++number)
      threads_.push_back(std::make_unique<Thread>(*this, number));
  } catch (const std::exception& error) {
    stop_.request_stop();
    throw Failure(fmt::format("cannot play {} games at once: {}; lower the concurrency",
                              options_.threads, error.what()));
  }
}

LocalMachine::~LocalMachine() { stop_.request_stop(); }

}  // namespace congkak::arena
