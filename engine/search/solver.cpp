#include "engine/search/solver.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <vector>

namespace congkak::search {
namespace {

/// Move ordering in a race: the lead, plus a bonus for choosing next, doubled if the race is over.
int race_move_rank(const State& next, Seat seat) {
  int tempo = next.phase() == Phase::race ? 10 : 20;
  if (next.turn == Turn::both) tempo = 0;
  return lead(next, seat) + (next.chooser() == seat ? tempo : -tempo);
}

/// A binary search over the targets for TurnProver::takes. It skips a middle range of targets whose
/// tests ran out of nodes.
class TargetRange {
 public:
  TargetRange(int first, int last) : first_(first), last_(last) {}

  bool empty() const { return first_ > last_; }
  /// The middle of the range below the hard targets, else of that above; 0 if both are empty.
  int next() const {
    if (empty()) return 0;
    if (hard_first_ > hard_last_) return (first_ + last_ + 1) / 2;
    if (first_ < hard_first_) return (first_ + std::min(hard_first_, last_ + 1)) / 2;
    return last_ > hard_last_ ? (std::max(hard_last_ + 1, first_) + last_) / 2 : 0;
  }
  void narrow(const GainBounds& gain) {
    first_ = std::max(first_, gain.least + 1);
    last_ = std::min(last_, gain.most);
  }
  void too_hard(int target) {
    hard_first_ = std::min(hard_first_, target);
    hard_last_ = std::max(hard_last_, target);
  }
  void forget_hard() { *this = {first_, last_}; }

 private:
  int first_;
  int last_;
  int hard_first_ = 256;
  int hard_last_ = 0;
};

}  // namespace

Bounds Solver::worth(const State& state, Seat seat, int seeds, const GainBounds& gain) const {
  const auto value = [&](int taken) {
    const int margin = lead(state, seat) + 2 * std::min(taken, seeds) - seeds;
    return static_cast<double>(goal_ == Goal::win ? std::clamp(margin, -1, 1) : margin);
  };
  return {value(gain.least), value(gain.most)};
}

double Solver::worst(const State& state, Seat seat) const {
  return worth(state, seat, seeds_in_holes(state) + state.hand.seeds, {}).lower;
}

Bounds Solver::known(const State& state, Seat seat) const {
  assert(in_last_round(state) || state.over());
  const Seat chooser = state.chooser();
  const int seeds = seeds_in_holes(state) + state.hand.seeds;
  Bounds bounds = worth(state, chooser, seeds, {});
  if (bounds.exact()) return chooser == seat ? bounds : -bounds;

  if (state.phase() == Phase::turn) {
    const ProofTable& table = knowledge_.turns();
    bounds = worth(state, chooser, seeds, table.find(table.key_of(state)));
  } else if (state.turn == Turn::both && state == mirrored(state)) {
    // Whatever one player can secure here the other can too, so neither can be ahead.
    bounds = {0, 0};
  } else {
    bounds = bounds & knowledge_.find(state, goal_);
  }
  return chooser == seat ? bounds : -bounds;
}

Bounds Solver::value(const State& state, Seat seat, const Bounds& window) {
  if (state.chooser() != seat) return -value(state, opponent(seat), -window);
  Bounds bounds = known(state, seat);
  if (bounds.settle(window)) return bounds;
  if (state.phase() == Phase::turn) return turn_value(state, bounds, window);
  if (!budget_.spend()) return bounds;
  bounds = state.turn == Turn::both ? blind_value(state, bounds, window)
                                    : race_value(state, bounds, window);
  knowledge_.add(state, goal_, bounds);
  return bounds;
}

Bounds Solver::turn_value(const State& state, Bounds bounds, const Bounds& window) {
  const Seat seat = state.chooser();
  const int seeds = seeds_in_holes(state);
  const ProofTable& table = knowledge_.turns();
  const Bounds wanted = bounds & window;
  const auto gain_for = [&](double margin) { return (margin - lead(state, seat) + seeds) / 2; };
  TargetRange targets(static_cast<int>(std::floor(gain_for(wanted.lower + kTolerance))) + 1,
                      static_cast<int>(std::ceil(gain_for(wanted.upper - kTolerance))));

  // Targets far from the true gain are cheap to test, so small limits give useful bounds early.
  constexpr std::uint64_t kFirstTest = 4 * kFirstRation;
  constexpr std::uint64_t kLastLimitedTest = 64 * kFirstRation;
  for (std::uint64_t ration = kFirstTest; !targets.empty() && !budget_.exhausted();) {
    const int target = targets.next();
    if (target == 0) {
      // A chain of relays may prove any target by luck, so all are tried again. Without relays,
      // a plain binary search over the hard targets costs less.
      ration = state.rules.relay || ration < kLastLimitedTest ? next_ration(ration) : kNoNodeLimit;
      targets.forget_hard();
      continue;
    }
    const Budget::Ration limit(budget_, ration);
    const int taken =
        state.rules.relay ? turn_prover_.takes(state, target) : step_prover_.takes(state, target);
    GainBounds gain = taken >= target ? GainBounds{.least = taken} : GainBounds{.most = taken};
    if (budget_.exhausted()) {
      targets.too_hard(target);
      gain = table.find(table.key_of(state));
    }
    targets.narrow(gain);
    bounds = bounds & worth(state, seat, seeds, gain);
  }
  return bounds;
}

Bounds Solver::race_value(const State& state, Bounds bounds, const Bounds& window) {
  struct Option {
    State next;
    Bounds bounds;
  };
  const Seat seat = state.chooser();
  std::vector<Option> options;
  for (const int hole : state.legal(seat)) {
    const State next = after(state, hole);
    options.push_back({next, known(next, seat)});
    bounds.lower = std::max(bounds.lower, options.back().bounds.lower);
  }
  std::ranges::stable_sort(options, std::greater{},
                           [&](const Option& option) { return race_move_rank(option.next, seat); });

  for (std::uint64_t ration = kFirstRation; !bounds.settle(window) && !budget_.exhausted();
       ration = next_ration(ration)) {
    double upper = Bounds{}.lower;
    for (Option& option : options) {
      const Bounds wanted{std::max(window.lower, bounds.lower), window.upper};
      if (!bounds.settle(window) && !option.bounds.settle(wanted)) {
        const Budget::Ration limit(budget_, ration);
        option.bounds = option.bounds & value(option.next, seat, wanted);
      }
      bounds.lower = std::max(bounds.lower, option.bounds.lower);
      upper = std::max(upper, option.bounds.upper);
    }
    bounds.upper = std::min(bounds.upper, upper);
  }
  return bounds;
}

/// The values of the lower-bound and upper-bound matrices enclose the true value. While they
/// differ, some inexact entry is in the support of both players' optimistic strategies; those come
/// first.
Bounds Solver::blind_value(const State& state, Bounds bounds, const Bounds& window) {
  const Seat seat = state.chooser();
  const HoleSet mine = state.legal(seat);
  const HoleSet theirs = state.legal(opponent(seat));
  BoundedMatrix matrix(mine.size(), theirs.size());
  const int entries = mine.size() * theirs.size();
  std::vector<State> next;
  for (int entry = 0; entry < entries; ++entry) {
    const auto [row, column] = std::div(entry, theirs.size());
    next.push_back(after(state, blind_step(seat, mine[row], theirs[column])));
    matrix.set(row, column, known(next.back(), seat));
  }
  std::vector<std::uint64_t> rations(next.size(), kFirstRation);

  while (true) {
    const Equilibrium low = equilibrium(matrix.lower);
    const Equilibrium high = equilibrium(matrix.upper);
    bounds = bounds & Bounds{low.value, high.value};
    if (bounds.settle(window) || budget_.exhausted()) return bounds;

    int chosen = -1;
    double most_urgent = 0;
    for (int entry = 0; entry < entries; ++entry) {
      const auto [row, column] = std::div(entry, theirs.size());
      if (matrix.at(row, column).exact()) continue;
      constexpr double kOffTheSupport = 0.01;
      const double urgency = (high.rows[row] * low.columns[column] + kOffTheSupport) /
                             static_cast<double>(rations[entry]);
      if (urgency <= most_urgent) continue;
      chosen = entry;
      most_urgent = urgency;
    }
    // Every entry is exact, and only rounding keeps the two values apart.
    if (chosen < 0) return {bounds.middle(), bounds.middle()};

    const auto [row, column] = std::div(chosen, theirs.size());
    const Budget::Ration limit(budget_,
                               std::exchange(rations[chosen], next_ration(rations[chosen])));
    matrix.set(row, column, matrix.at(row, column) & value(next[chosen], seat));
  }
}

int Solver::hole_worth(const State& state, double at_least) {
  const Seat seat = state.chooser();
  const Bounds window{at_least - 1e-6, at_least};
  HoleSet open = state.legal(seat);
  for (std::uint64_t ration = 0; !open.empty();
       ration = std::max(kFirstRation, next_ration(ration))) {
    unsigned still_open = 0;
    for (const int hole : open) {
      const Budget::Ration limit(budget_, ration);
      const State next = after(state, hole);
      const Bounds bounds = ration == 0 ? known(next, seat) : value(next, seat, window);
      if (bounds.lower > at_least - kTolerance) return hole;
      if (!bounds.settle(window)) still_open |= 1U << hole;
    }
    open = HoleSet(budget_.exhausted() ? 0 : still_open);
  }
  return 0;
}

}  // namespace congkak::search
