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

/// A table takes about a tenth of a second's games at a time: enough that quick games of one
/// pairing need no new processes at other tables, and too few to leave those idle at the end.
std::size_t games_to_take(Clock::duration last_game) {
  const auto games = std::chrono::milliseconds(100) / std::max(last_game, Clock::duration(1));
  return static_cast<std::size_t>(std::clamp<std::int64_t>(games, 1, 64));
}

}  // namespace

Hall::Hall(const Plan& plan, Lineup& lineup, Dispatcher& dispatcher)
    : lineup_(lineup), dispatcher_(dispatcher) {
  const std::vector<int> cores = cores_from_here();
  TableOptions options{.restart = plan.spec.restart,
                       .freeze = plan.freeze,
                       .most_processes = plan.processes_per_table,
                       .has_spare_core = 2 * plan.concurrency <= usable_core_count()};
  if (!plan.spec.transcripts.empty()) {
    options.transcripts = plan.spec.transcripts + "/" + as_file_name(plan.spec.name);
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
    std::size_t most = 1;
    for (auto keys = dispatcher_.take(most); !keys.empty(); keys = dispatcher_.take(most)) {
      for (const GameKey& key : keys) {
        const auto start = Clock::now();
        GameRecord game = table.play(lineup_.setup_for(key), lineup_.contestants_for(key));
        // A shutdown signals the bots too, and their deaths are then no faults.
        if (interrupted()) throw Interrupted();
        most = games_to_take(Clock::now() - start);
        if (!dispatcher_.hand_in(std::move(game))) break;
      }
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
