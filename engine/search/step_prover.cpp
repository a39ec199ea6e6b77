#include "engine/search/step_prover.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/search/position.hpp"

namespace congkak::search {
namespace {

/// Threads vary their order only this near the start. Deeper down, a common order lets them use
/// each other's proofs.
constexpr int kVariedDepth = 10;

/// After each kNodesBetweenGrowth nodes of search, the endgame table gets about as much time. A
/// shorter search therefore spends nothing on it.
constexpr std::uint64_t kNodesBetweenGrowth = 1U << 16U;
constexpr std::uint64_t kGrowth = 3 * kNodesBetweenGrowth;

/// Extra turns come first, then large gains and holes near the home. The order ignores the rest of
/// the board on purpose: similar positions then get the same reply, so their lines merge. Orders
/// that judged the rows expanded ten times as many positions.
int rank_of_step(bool again, int gain, int hole) { return (again ? 1024 : 0) + 2 * gain + hole; }

}  // namespace

int StepProver::takes(const State& state, int target) {
  if (target <= 0) return 0;
  const int seeds = seeds_in_holes(state);
  if (target > seeds) return seeds;
  return answer({state, table_.key_of(state), seeds, target, 0});
}

int StepProver::answer(const Question& question) {
  const GainBounds known = table_.find(question.key);
  if (known.least >= question.target) return known.least;
  if (known.most < question.target) return known.most;

  const std::uint64_t nodes_before = budget_.nodes();
  if (!budget_.spend()) return 0;
  if (++searched_ % kNodesBetweenGrowth == 0) endgames_.grow(question.state, kGrowth, budget_);
  const int taken = try_steps(question);
  if (budget_.exhausted()) return 0;
  table_.add(question.key,
             taken >= question.target ? GainBounds{.least = taken} : GainBounds{.most = taken},
             budget_.nodes() - nodes_before);
  return taken;
}

int StepProver::try_steps(const Question& question) {
  const auto& [state, key, seeds, target, depth] = question;
  const Seat seat = state.chooser();
  Successors next;
  sower_.play_choices(state, next);

  // Prefetch the table entries of all successors before reading any.
  const int covered = endgames_.seeds_covered(state);
  std::array<ProofTable::Key, kMaxHoles> keys;
  std::array<std::size_t, kMaxHoles> endgames;
  for (int i = 0; i < next.size(); ++i) {
    const int gain = next[i].home(seat) - state.home(seat);
    if (gain >= target) return gain;
    if (next[i].over()) continue;
    if (seeds - gain <= covered) {
      endgames[i] = endgames_.index_of(next[i]);
      endgames_.prefetch(endgames[i]);
    } else {
      keys[i] = table_.key_of(next[i]);
      table_.prefetch(keys[i]);
    }
  }

  // The tables may prove one step, or refute some, without any search.
  int most = 0;
  std::array<int, kMaxHoles> ranked{};  // rank * 16 + index, the highest first
  std::size_t open = 0;
  for (int i = 0; i < next.size(); ++i) {
    const int gain = next[i].home(seat) - state.home(seat);
    const bool again = next[i].turn == state.turn;
    GainBounds total{gain, gain};
    if (!next[i].over()) {
      const auto exactly = [](int taken) { return GainBounds{taken, taken}; };
      const GainBounds known =
          seeds - gain <= covered ? exactly(endgames_.gain_at(endgames[i])) : table_.find(keys[i]);
      const int at_most = std::min(known.most, seeds - gain);
      total = again ? GainBounds{gain + known.least, gain + at_most}
                    : GainBounds{seeds - at_most, seeds - known.least};
    }
    if (total.least >= target) return total.least;
    if (total.most < target) {
      most = std::max(most, total.most);
    } else {
      ranked[open] = rank_of_step(again, gain, next.hole(i)) * 16 + i;
      for (std::size_t at = open++; at > 0 && ranked[at] > ranked[at - 1]; --at)
        std::swap(ranked[at], ranked[at - 1]);
    }
  }

  const std::span order(ranked.data(), open);
  if (order_seed_ != 0 && depth < kVariedDepth && open > 2) {
    const int start = Random(key.check + order_seed_).below(static_cast<int>(open) - 1);
    std::rotate(order.begin() + 1, order.begin() + 1 + start, order.end());
  }
  for (const int entry : order) {
    const int i = entry % 16;
    const int gain = next[i].home(seat) - state.home(seat);
    const bool again = next[i].turn == state.turn;
    const int wanted = again ? target - gain : seeds - target + 1;
    const int taken = answer({next[i], keys[i], seeds - gain, wanted, depth + 1});
    if (budget_.exhausted()) return 0;
    const int total = again ? gain + taken : seeds - taken;
    if (total >= target) return total;
    most = std::max(most, total);
  }
  return most;
}

}  // namespace congkak::search
