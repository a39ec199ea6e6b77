#include "arena/tournament/machine.hpp"

#include <sched.h>

#include <algorithm>
#include <deque>
#include <future>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/games/cores.hpp"
#include "arena/games/worker.hpp"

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
  explicit QueuedGames(GameQueue& queue) : queue_(queue) {}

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
    return queue_.begin_game(key);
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

  GameQueue& queue_;
  GameKey pairing_;
  std::deque<GameKey> keys_;
  Clock::duration pace_ = kTimePerTake;
  Clock::time_point last_game_at_ = Clock::now();
};

std::deque<Bot> bots_of(const Plan& plan, GameQueue& queue) {
  std::deque<Bot> bots;
  for (const PlannedEntry* planned : queue.bots()) {
    Bot& bot = bots.emplace_back();
    bot.name = planned->entry.version.name;
    bot.time = planned->time;
    if (planned->located) bot.launch = plan.launches.at(bot.name);
    bot.watch = planned->watch;
    bot.warn = [&queue](std::string warning) { queue.warn(std::move(warning)); };
  }
  return bots;
}

WorkerOptions options_of_workers(const Plan& plan, const RunObserver& observer) {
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
  return options;
}

/// A worker that fails stops the others, through `abandon`.
void run_worker(const WorkerOptions& options, std::deque<Bot>& bots, GameQueue& queue,
                const std::stop_source& abandon) {
  try {
    Worker worker(options, abandon.get_token());
    QueuedGames games(queue);
    while (const auto key = games.next_pairing())
      worker.play(bots[key->first], bots[key->second], games);
    worker.close();
  } catch (const Interrupted&) {
    abandon.request_stop();
  } catch (...) {
    abandon.request_stop();
    throw;
  }
}

}  // namespace

void play_on_this_machine(const Plan& plan, GameQueue& queue, const RunObserver& observer,
                          const std::stop_token& drop) {
  std::deque<Bot> bots = bots_of(plan, queue);
  const std::stop_source abandon;
  const std::stop_callback on_abandon(abandon.get_token(), [&] { queue.close(); });
  const std::stop_callback on_drop(drop, [&] { abandon.request_stop(); });
  const std::vector<int> cores = cores_from_here();
  WorkerOptions options = options_of_workers(plan, observer);
  std::vector<std::future<void>> workers;  // destroying one waits for its thread
  try {
    for (int worker = 0; worker < plan.concurrency; ++worker) {
      const std::vector<int> share = share_of(cores, worker, plan.concurrency);
      options.number = worker + 1;
      options.cores = plan.freeze ? share : cores;
      options.shared_core = share.front();
      workers.push_back(std::async(std::launch::async,
                                   [&, options] { run_worker(options, bots, queue, abandon); }));
    }
  } catch (const std::system_error& error) {
    abandon.request_stop();
    throw Failure(fmt::format("cannot start {} workers: {}; lower the concurrency",
                              plan.concurrency, error.what()));
  }
  for (auto& worker : workers) worker.get();
}

}  // namespace congkak::arena
