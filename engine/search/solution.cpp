#include "engine/search/solution.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <optional>
#include <utility>

namespace congkak::search {
namespace {

/// Hands out the unsolved steps of one state with growing node limits, so that a hard step does not
/// block the easy ones. Threads share a step only when every unsolved step is taken.
class StepQueue {
 public:
  StepQueue(const State& state, const Solver& solver)
      : solution_{state, {}, solver.known(state, Seat::south)} {
    for_each_step(state, [&](Step step) {
      solution_.options.push_back({step, solver.known(after(state, step), Seat::south)});
    });
    loads_.resize(solution_.options.size());
  }

  /// Keeps `current` at the step in progress, so that the budget can stop when another thread
  /// solves that step.
  void work(Solver& solver, std::size_t& current) {
    while (!solver.budget().exhausted()) {
      const auto job = take();
      if (!job) return;
      current = job->index;
      const Budget::Ration limit(solver.budget(), job->ration);
      finish(job->index, solver.value(after(solution_.state, job->step), Seat::south));
      current = kIdle;
    }
  }

  bool is_solved(std::size_t index) const {
    const std::scoped_lock lock(mutex_);
    return index != kIdle && solution_.options[index].value.exact();
  }

  Solution snapshot(std::uint64_t nodes) const {
    const std::scoped_lock lock(mutex_);
    return {solution_.state, solution_.options, solution_.prior, nodes};
  }

  static constexpr std::size_t kIdle = ~std::size_t{0};

 private:
  struct Load {
    int workers = 0;
    std::uint64_t ration = kFirstRation;

    auto operator<=>(const Load&) const = default;
  };
  struct Job {
    std::size_t index = 0;
    Step step;
    std::uint64_t ration = 0;
  };

  std::optional<Job> take() {
    const std::scoped_lock lock(mutex_);
    std::size_t best = kIdle;
    for (std::size_t i = 0; i < loads_.size(); ++i) {
      if (!solution_.options[i].value.exact() && (best == kIdle || loads_[i] < loads_[best]))
        best = i;
    }
    if (best == kIdle) return std::nullopt;
    Load& load = loads_[best];
    const Job job{best, solution_.options[best].step, load.ration};
    load = {load.workers + 1, next_ration(load.ration)};
    return job;
  }

  void finish(std::size_t index, const Bounds& bounds) {
    const std::scoped_lock lock(mutex_);
    --loads_[index].workers;
    solution_.options[index].value = solution_.options[index].value & bounds;
  }

  mutable std::mutex mutex_;
  Solution solution_;
  std::vector<Load> loads_;
};

/// Whether a search is likely to touch most of the proof table. The system takes about a second to
/// clear a gigabyte of huge pages, which would use up the whole of a short time limit.
bool will_fill_the_table(const State& state, const Limits& limits) {
  constexpr int kLeastSeedsTimesHoles = 150;
  constexpr std::uint64_t kLeastNodes = 1'000'000;
  constexpr std::chrono::seconds kLeastTime(5);
  return !state.rules.relay && seeds_in_holes(state) * state.rules.holes >= kLeastSeedsTimesHoles &&
         limits.nodes >= kLeastNodes &&
         (!limits.deadline || *limits.deadline - Clock::now() >= kLeastTime);
}

/// What the threads of one search share.
struct ParallelSearch {
  StepQueue& queue;
  Knowledge& knowledge;
  const SolveOptions& options;
  std::atomic<std::uint64_t> nodes = 1;  // the state itself
  std::atomic<bool> stop = false;

  void run(unsigned worker) {
    Limits limits = options.limits;
    limits.nodes = (std::max<std::uint64_t>(limits.nodes, 1) - 1 + worker) /
                   static_cast<unsigned>(options.threads);
    if (options.limits.nodes == kNoNodeLimit) limits.nodes = kNoNodeLimit;
    std::size_t current = StepQueue::kIdle;
    std::uint64_t reported = 0;
    Budget budget(limits, [&](std::uint64_t so_far) {
      nodes += so_far - std::exchange(reported, so_far);
      return stop || queue.is_solved(current);
    });
    Solver solver(knowledge, options.goal, budget, worker);
    queue.work(solver, current);
    nodes += budget.nodes() - reported;
  }
};

}  // namespace

Bounds Solution::value() const {
  if (prior.exact()) return prior;
  if (state.turn == Turn::both) {
    const BoundedMatrix payoffs = matrix(Seat::south);
    return {equilibrium(payoffs.lower).value, equilibrium(payoffs.upper).value};
  }
  Bounds best{Bounds{}.lower, Bounds{}.lower};
  for (const Option& option : options) {
    const Bounds bounds = option.value.for_seat(state.chooser());
    best = {std::max(best.lower, bounds.lower), std::max(best.upper, bounds.upper)};
  }
  return best.for_seat(state.chooser());
}

int Solution::solved_options() const {
  return static_cast<int>(
      std::ranges::count_if(options, [](const Option& option) { return option.value.exact(); }));
}

BoundedMatrix Solution::matrix(Seat seat) const {
  BoundedMatrix payoffs(state.legal(seat).size(), state.legal(opponent(seat)).size());
  const int norths = state.legal(Seat::north).size();
  for (int i = 0; i < static_cast<int>(options.size()); ++i) {
    if (seat == Seat::south) {
      payoffs.set(i / norths, i % norths, options[i].value);
    } else {
      payoffs.set(i % norths, i / norths, -options[i].value);
    }
  }
  return payoffs;
}

std::optional<Mix> Solution::strategy(Seat seat) const {
  const Matrix assured = matrix(seat).lower;
  if (!Bounds{equilibrium(assured).value, value().for_seat(seat).upper}.exact())
    return std::nullopt;
  return sharpest_optimal_mix(assured);
}

Solution solve(const State& state, Solver& solver) {
  const std::uint64_t nodes_before = solver.budget().nodes();
  StepQueue queue(state, solver);
  std::size_t current = StepQueue::kIdle;
  if (solver.budget().spend()) queue.work(solver, current);
  return queue.snapshot(solver.budget().nodes() - nodes_before);
}

Solution solve(const State& state, Knowledge& knowledge, const SolveOptions& options) {
  if (will_fill_the_table(state, options.limits)) knowledge.turns().prefer_huge_pages();
  Budget unused;
  StepQueue queue(state, Solver(knowledge, options.goal, unused));
  ParallelSearch shared{queue, knowledge, options};
  std::vector<std::future<void>> workers;
  try {
    for (int worker = 0; worker < options.threads; ++worker) {
      workers.push_back(std::async(std::launch::async, &ParallelSearch::run, &shared, worker));
    }
    for (auto& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) {
        if (options.progress && !options.progress(queue.snapshot(shared.nodes))) shared.stop = true;
      }
      worker.get();
    }
  } catch (...) {
    shared.stop = true;
    throw;
  }
  return queue.snapshot(shared.nodes);
}

}  // namespace congkak::search
