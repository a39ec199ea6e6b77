#include "engine/search/monte_carlo.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace congkak::search {
namespace {

constexpr float kExploration = 0.9F;
/// The share of blind choices that ignore the regrets, so that every entry is sampled.
constexpr double kBlindExploration = 0.15;
/// The tree stops growing at 64 MiB of nodes, or 16 MiB of regrets.
constexpr std::size_t kMaxNodes = std::size_t{1} << 22U;
constexpr std::size_t kMaxRegrets = 50'000;
/// Enough to gather seeds sensibly when the winner is already known.
constexpr std::uint64_t kSimulationsWhenDecided = 100;
/// Simulations in a batch cannot use each other's results, so a batch is at most this fraction
/// (1 in N) of the simulations so far.
constexpr std::uint32_t kBatchDivisor = 64;
constexpr std::uint32_t kMaxBatch = 256;
static_assert(kMaxRegrets <= UINT16_MAX && kMaxBatch <= UINT16_MAX, "they must fit a Node");

Mix normalised(Mix weights, int size) {
  for (double& weight : weights) weight = std::max(weight, 0.0);
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (int i = 0; i < size; ++i) weights[i] = sum > 0 ? weights[i] / sum : 1.0 / size;
  return weights;
}

}  // namespace

int MonteCarlo::RegretMatcher::choose(int choices, Random& random) {
  const Mix mix = normalised(regret, choices);
  for (int i = 0; i < choices; ++i) played[i] += mix[i];
  return random.fraction() < kBlindExploration ? random.below(choices) : draw_from(mix, random);
}

Advice MonteCarlo::advise(const State& state, Seat seat, Goal goal, Budget& budget,
                          Random& random) {
  const State root = as_last_round(state);
  const HoleSet legal = root.legal(seat);
  random_ = Random(random.next());
  finish_ = {goal_of_round(state, goal), root.total_seeds()};
  deepest_ = 0;
  std::uint64_t simulations = legal.size() == 1 ? 1 : kNoNodeLimit;
  if (finish_.is_reached(root)) {
    finish_.goal = Goal::seeds;
    simulations = std::min(simulations, kSimulationsWhenDecided);
  }
  nodes_.assign(1, {.visits = 1});
  regrets_.clear();
  visits_.clear();
  leaves_.clear();
  expand(0, root);
  for (; simulations > 0 && budget.spend(); --simulations) {
    descend(root);
    if (leaves_.size() >= std::min(nodes_[0].visits / kBatchDivisor, kMaxBatch)) finish_batch();
  }
  finish_batch();

  Advice advice{.depth = deepest_,
                .score = static_cast<int>(std::lround(100.0 * sign_of(seat) * nodes_[0].mean))};
  if (root.turn == Turn::both) {
    advice.hole = legal[draw_from(normalised(strategy(seat), legal.size()), random)];
    return advice;
  }
  const auto children = nodes_.begin() + 1;
  const auto best = std::ranges::max_element(
      children, children + legal.size(), {},
      [&](const Node& node) { return std::pair(node.visits, sign_of(seat) * double{node.mean}); });
  advice.hole = legal[static_cast<int>(best - children)];
  return advice;
}

Mix MonteCarlo::strategy(Seat seat) const {
  const Mix& played = regrets_.front()[seat].played;
  const bool untried = std::ranges::max(played) == 0;
  return untried ? played : normalised(played, kMaxHoles);
}

void MonteCarlo::descend(State state) {
  for (int index = 0, depth = 0;; ++depth) {
    Visit& visit = visits_.emplace_back(Visit{index, static_cast<int>(leaves_.size())});
    const bool fresh = nodes_[index].visits + nodes_[index].pending++ == 0;
    if (fresh || finish_.is_reached(state) || !expand(index, state)) {
      deepest_ = std::max(deepest_, depth);
      leaves_.push_back(state);
      return;
    }
    const Node& node = nodes_[index];
    index = node.first_child + (state.turn == Turn::both ? select_blind(node, state, visit)
                                                         : select_choice(node, state));
  }
}

void MonteCarlo::finish_batch() {
  playouts_.play(leaves_, finish_, random_);
  for (const Visit& visit : visits_) {
    const double result = result_of(leaves_[visit.leaf]);
    if (visit.choices.south > 0) learn_regrets(visit, result);
    Node& node = nodes_[visit.node];
    --node.pending;
    node.mean += static_cast<float>((result - node.mean) / ++node.visits);
  }
  visits_.clear();
  leaves_.clear();
}

bool MonteCarlo::expand(int index, const State& state) {
  if (nodes_[index].first_child != 0) return true;
  std::size_t steps = 1;
  for (const Seat seat : kSeats) {
    if (state.to_choose(seat)) steps *= static_cast<std::size_t>(state.legal(seat).size());
  }
  if (nodes_.size() + steps > kMaxNodes || regrets_.size() >= kMaxRegrets) return false;
  nodes_[index].first_child = static_cast<int>(nodes_.size());
  nodes_.resize(nodes_.size() + steps);
  if (state.turn == Turn::both) {
    nodes_[index].regrets = static_cast<std::uint16_t>(regrets_.size());
    regrets_.emplace_back();
  }
  return true;
}

int MonteCarlo::select_choice(const Node& node, State& state) {
  const Seat seat = state.chooser();
  const HoleSet legal = state.legal(seat);
  const auto sign = static_cast<float>(sign_of(seat));
  const float exploration =
      kExploration * std::sqrt(std::log(static_cast<float>(node.visits + node.pending)));
  int chosen = 0;
  float highest = -2;
  for (int i = 0, count = legal.size(); i < count; ++i) {
    const Node& child = nodes_[node.first_child + i];
    const auto simulations = static_cast<float>(child.visits + child.pending);
    const float ucb = simulations == 0 ? 100 + static_cast<float>(random_.fraction())
                                       : sign * child.mean + exploration / std::sqrt(simulations);
    chosen = ucb > highest ? i : chosen;
    highest = std::max(highest, ucb);
  }
  state.play(Step::choice(seat, legal[chosen]));
  return chosen;
}

int MonteCarlo::select_blind(const Node& node, State& state, Visit& visit) {
  PerSeat<int> holes;
  for (const Seat seat : kSeats) {
    const HoleSet legal = state.legal(seat);
    visit.choices[seat] = legal.size();
    visit.chosen[seat] = regrets_[node.regrets][seat].choose(legal.size(), random_);
    holes[seat] = legal[visit.chosen[seat]];
  }
  state.play(Step::blind(holes.south, holes.north));
  return visit.chosen.south * visit.choices.north + visit.chosen.north;
}

/// A seat's regret for a hole is what it would have gained against the opponent's actual choice.
void MonteCarlo::learn_regrets(const Visit& visit, double result) {
  const Node& node = nodes_[visit.node];
  const auto mean = [&](int row, int column) {
    return nodes_[node.first_child + row * visit.choices.north + column].mean;
  };
  const auto [row, column] = visit.chosen;
  auto& [south, north] = regrets_[node.regrets];
  for (int other = 0; other < visit.choices.south; ++other) {
    if (other != row) south.regret[other] += mean(other, column) - result;
  }
  for (int other = 0; other < visit.choices.north; ++other) {
    if (other != column) north.regret[other] += result - mean(row, other);
  }
}

double MonteCarlo::result_of(const State& state) const {
  const int margin = lead(state, Seat::south);
  if (finish_.goal == Goal::win) return std::clamp(margin, -1, 1);
  return static_cast<double>(margin) / std::max(finish_.total_seeds, 1);
}

}  // namespace congkak::search
