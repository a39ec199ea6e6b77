#include "engine/search/solution.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <optional>
#include <utility>

namespace congkak::search {
namespace {

/// Hands out the open steps of one state, a growing ration at a time, so that a hard step does not
/// keep the easy ones from being solved. Threads share a step only when no other is open.
class Workshop {
 public:
  Workshop(const State& state, const Solver& solver)
      : solution_{state, {}, solver.known(state, Seat::south)} {
    for_each_step(state, [&](Step step) {
      solution_.options.push_back({step, solver.known(after(state, step), Seat::south)});
    });
    loads_.resize(solution_.options.size());
  }

  /// `current` tells the worker's budget which step it is on.
  void work(Solver& solver, std::size_t& current) {
    while (!solver.budget().exhausted()) {
      const auto job = take();
      if (!job) return;
      current = job->index;
      const Budget::Ration held(solver.budget(), job->ration);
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

/// What the threads of one search share.
struct Team {
  Workshop& workshop;
  Knowledge& knowledge;
  const SolveOptions& options;
  std::atomic<std::uint64_t> nodes = 1;  // the state itself
  std::atomic<bool> stop = false;

  void run(unsigned member) {
    Limits limits = options.limits;
    limits.nodes = (std::max<std::uint64_t>(limits.nodes, 1) - 1 + member) /
                   static_cast<unsigned>(options.threads);
    if (options.limits.nodes == kNoNodeLimit) limits.nodes = kNoNodeLimit;
    std::size_t current = Workshop::kIdle;
    std::uint64_t reported = 0;
    Budget budget(limits, [&](std::uint64_t so_far) {
      nodes += so_far - std::exchange(reported, so_far);
      return stop || workshop.is_solved(current);
    });
    Solver solver(knowledge, options.goal, budget, member);
    workshop.work(solver, current);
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
  Workshop workshop(state, solver);
  std::size_t current = Workshop::kIdle;
  if (solver.budget().spend()) workshop.work(solver, current);
  return workshop.snapshot(solver.budget().nodes() - nodes_before);
}

Solution solve(const State& state, Knowledge& knowledge, const SolveOptions& options) {
  Budget unused;
  Workshop workshop(state, Solver(knowledge, options.goal, unused));
  Team team{workshop, knowledge, options};
  std::vector<std::future<void>> members;
  try {
    for (int member = 0; member < options.threads; ++member) {
      members.push_back(std::async(std::launch::async, &Team::run, &team, member));
    }
    for (auto& member : members) {
      while (member.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) {
        if (options.progress && !options.progress(workshop.snapshot(team.nodes))) team.stop = true;
      }
      member.get();
    }
  } catch (...) {
    team.stop = true;
    throw;
  }
  return workshop.snapshot(team.nodes);
}

}  // namespace congkak::search
