#include "arena/tournament/worker_pool.hpp"

#include <sched.h>

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/games/cores.hpp"

namespace congkak::arena {
namespace {

/// The allowed cores, starting from the one that this thread is on, so that two arenas tend to
/// choose different ones.
std::vector<int> cores_from_here() {
  std::vector<int> cores = allowed_cores();
  const auto here = std::ranges::find(cores, sched_getcpu());
  if (here != cores.end()) std::ranges::rotate(cores, here);
  return cores;
}

/// One worker's side of the queue.
class QueuedGames : public GameSource {
 public:
  QueuedGames(const GameFactory& factory, GameQueue& queue) : factory_(factory), queue_(queue) {}

  /// Waits for games of any pairing, and gives the first one's key.
  std::optional<GameKey> next_pairing() {
    hold(queue_.take(games_to_take()));
    return keys_.empty() ? std::nullopt : std::optional(pairing_ = keys_.front());
  }

  bool has_more() override {
    if (keys_.empty()) hold(queue_.take_more(pairing_, games_to_take()));
    return !keys_.empty();
  }

  GameSetup take() override {
    const GameKey key = keys_.front();
    keys_.pop_front();
    return factory_.setup_for(key);
  }

  void finish_game(GameRecord game) override {
    const auto now = Clock::now();
    pace_ = (3 * pace_ + (now - std::exchange(last_game_at_, now))) / 4;
    if (!queue_.finish_game(std::move(game))) keys_.clear();
  }

 private:
  void hold(const std::vector<GameKey>& keys) { keys_.assign(keys.begin(), keys.end()); }

  /// About a tenth of a second's worth. Fewer would spread a pairing of quick bots over all the
  /// workers, each with new processes; more would leave workers idle at the end.
  std::size_t games_to_take() const {
    const auto games = kTimePerTake / std::max(pace_, Clock::duration(1));
    return static_cast<std::size_t>(std::clamp<std::int64_t>(games, 1, 64));
  }

  static constexpr std::chrono::milliseconds kTimePerTake{100};

  const GameFactory& factory_;
  GameQueue& queue_;
  GameKey pairing_;
  std::deque<GameKey> keys_;
  Clock::duration pace_ = kTimePerTake;
  Clock::time_point last_game_at_ = Clock::now();
};

}  // namespace

WorkerPool::WorkerPool(const Plan& plan, GameFactory& factory, GameQueue& queue,
                       const RunObserver& observer)
    : factory_(factory), queue_(queue) {
  const std::vector<int> cores = cores_from_here();
  WorkerOptions options{.batch = plan.spec.run.batch,
                        .restart = plan.spec.run.restart,
                        .freeze = plan.freeze,
                        .most_processes = plan.processes_per_worker,
                        .has_spare_core = 2 * plan.concurrency <= usable_core_count(),
                        .times_signalled = [&observer] { return observer.times_signalled(); }};
  if (!plan.spec.run.transcripts.empty()) {
    options.transcripts = plan.spec.run.transcripts + "/" + as_file_name(plan.spec.name);
    options.most_transcript_bytes = plan.spec.run.most_transcript_bytes;
    if (plan.spec.run.shard)
      options.transcripts += fmt::format("/shard-{}", plan.spec.run.shard->index);
  }
  try {
    for (int worker = 0; worker < plan.concurrency; ++worker) {
      const std::vector<int> share = share_of(cores, worker, plan.concurrency);
      options.number = worker + 1;
      options.cores = plan.freeze ? share : cores;
      options.shared_core = share.front();
      threads_.emplace_back([this, options] { run_worker(options); });
    }
  } catch (const std::system_error& error) {
    abandon();
    throw Failure(fmt::format("cannot start {} workers: {}; lower the concurrency",
                              plan.concurrency, error.what()));
  }
}

WorkerPool::~WorkerPool() { abandon(); }

void WorkerPool::abandon() {
  queue_.close();
  abandoned_.request_stop();
}

void WorkerPool::run_worker(const WorkerOptions& options) {
  std::exception_ptr error;
  try {
    Worker worker(options, abandoned_.get_token());
    QueuedGames games(factory_, queue_);
    while (const auto key = games.next_pairing()) {
      worker.play(factory_.bot(key->first), factory_.bot(key->second), games);
    }
    worker.close();
  } catch (const Interrupted&) {
    error = nullptr;  // The caller asked for the stop, so this is not an error.
  } catch (...) {
    error = std::current_exception();
  }
  queue_.worker_ended(error);
}

}  // namespace congkak::arena
