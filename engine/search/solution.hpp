#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/search/solver.hpp"

namespace congkak::search {

/// What is proved of a state and of each of its steps. All values are south's.
struct Solution {
  struct Option {
    Step step;
    Bounds value;
  };

  State state;
  std::vector<Option> options;  ///< In the order of for_each_step.
  Bounds prior;                 ///< The state's bounds before its steps were searched.
  std::uint64_t nodes = 0;

  Bounds value() const;
  int solved_options() const;
  bool complete() const { return solved_options() == static_cast<int>(options.size()); }
  /// At a blind choice: the payoffs for `seat`, with its legal holes as the rows.
  BoundedMatrix matrix(Seat seat) const;
  /// At a blind choice: a mix of those rows that is proved to be optimal, if there is one. Among
  /// several it is the one that earns most against random play.
  std::optional<Mix> strategy(Seat seat) const;
};

/// Solves every step of `state`, which is in its last round, as far as the solver's budget allows.
Solution solve(const State& state, Solver& solver);

struct SolveOptions {
  Goal goal = Goal::win;
  Limits limits;
  int threads = 1;
  /// Called on the caller's thread about five times a second. Returning false stops the search.
  std::function<bool(const Solution&)> progress;
};

/// The same on several threads.
Solution solve(const State& state, Knowledge& knowledge, const SolveOptions& options);

}  // namespace congkak::search
