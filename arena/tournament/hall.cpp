#include "arena/tournament/hall.hpp"

#include <sched.h>

#include <algorithm>

#include <fmt/core.h>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/table/cores.hpp"

namespace congkak::arena {
namespace {

/// From the core that this thread is on, so that two arenas tend to choose different ones.
std::vector<int> cores_from_here() {
  std::vector<int> cores = allowed_cores();
  const auto here = std::ranges::find(cores, sched_getcpu());
  if (here != cores.end()) std::ranges::rotate(cores, here);
  return cores;
}

/// One table's side of the dispatcher.
class Feed : public GameSource {
 public:
  Feed(const Lineup& lineup, Dispatcher& dispatcher) : lineup_(lineup), dispatcher_(dispatcher) {}

  /// Waits for games of any pairing, and gives the first one's key.
  std::optional<GameKey> next_pairing() {
    hold(dispatcher_.take(games_to_take()));
    return keys_.empty() ? std::nullopt : std::optional(pairing_ = keys_.front());
  }

  bool has_more() override {
    if (keys_.empty()) hold(dispatcher_.take_more(pairing_, games_to_take()));
    return !keys_.empty();
  }

  GameSetup take() override {
    const GameKey key = keys_.front();
    keys_.pop_front();
    return lineup_.setup_for(key);
  }

  void hand_in(GameRecord game) override {
    // A shutdown signals the bots too, and their deaths are then no faults.
    if (interrupted()) throw Interrupted();
    const auto now = Clock::now();
    pace_ = (3 * pace_ + (now - std::exchange(last_game_at_, now))) / 4;
    if (!dispatcher_.hand_in(std::move(game))) keys_.clear();
  }

 private:
  void hold(const std::vector<GameKey>& keys) { keys_.assign(keys.begin(), keys.end()); }

  /// About a tenth of a second's: enough that quick games of one pairing need no new processes at
  /// other tables, and too few to leave those idle at the end.
  std::size_t games_to_take() const {
    const auto games = kStretch / std::max(pace_, Clock::duration(1));
    return static_cast<std::size_t>(std::clamp<std::int64_t>(games, 1, 64));
  }

  static constexpr std::chrono::milliseconds kStretch{100};

  const Lineup& lineup_;
  Dispatcher& dispatcher_;
  GameKey pairing_;
  std::deque<GameKey> keys_;
  Clock::duration pace_ = kStretch;
  Clock::time_point last_game_at_ = Clock::now();
};

}  // namespace

Hall::Hall(const Plan& plan, Lineup& lineup, Dispatcher& dispatcher)
    : lineup_(lineup), dispatcher_(dispatcher) {
  const std::vector<int> cores = cores_from_here();
  TableOptions options{.batch = plan.spec.batch,
                       .restart = plan.spec.restart,
                       .freeze = plan.freeze,
                       .most_processes = plan.processes_per_table,
                       .has_spare_core = 2 * plan.concurrency <= usable_core_count()};
  if (!plan.spec.transcripts.empty()) {
    options.transcripts = plan.spec.transcripts + "/" + as_file_name(plan.spec.name);
    if (plan.spec.shard) options.transcripts += fmt::format("/shard-{}", plan.spec.shard->index);
  }
  try {
    for (int table = 0; table < plan.concurrency; ++table) {
      const std::vector<int> share = share_of(cores, table, plan.concurrency);
      options.number = table + 1;
      options.cores = plan.freeze ? share : cores;
      options.home_core = share.front();
      threads_.emplace_back([this, options] { run_table(options); });
    }
  } catch (const std::system_error& error) {
    abandon();
    throw Failure(fmt::format("cannot start {} tables: {}; lower the concurrency", plan.concurrency,
                              error.what()));
  }
}

Hall::~Hall() { abandon(); }

void Hall::abandon() {
  dispatcher_.close();
  bell_.ring();
}

void Hall::run_table(const TableOptions& options) {
  std::exception_ptr error;
  try {
    Table table(options, bell_);
    Feed feed(lineup_, dispatcher_);
    while (const auto key = feed.next_pairing()) {
      table.play(lineup_.contestant(key->first), lineup_.contestant(key->second), feed);
    }
    table.close();
  } catch (const Interrupted&) {
    error = nullptr;  // whoever rang the bell knows why
  } catch (...) {
    error = std::current_exception();
  }
  dispatcher_.leave(error);
}

}  // namespace congkak::arena
