#include "engine/search/monte_carlo.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace congkak::search {
namespace {

constexpr double kExploration = 0.9;
/// The share of blind choices that ignore the regrets, so that every entry is sampled.
constexpr double kBlindExploration = 0.15;
/// The tree stops growing at 64 MiB of nodes, or 16 MiB of regrets.
constexpr std::size_t kMostNodes = std::size_t{1} << 22U;
constexpr std::size_t kMostRegrets = 50'000;
/// Enough to gather seeds sensibly when the winner is already known.
constexpr std::uint64_t kWalksWhenDecided = 100;

Mix normalised(Mix weights, int size) {
  for (double& weight : weights) weight = std::max(weight, 0.0);
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (int i = 0; i < size; ++i) weights[i] = sum > 0 ? weights[i] / sum : 1.0 / size;
  return weights;
}

}  // namespace

int MonteCarlo::Learner::choose(int choices, Random& random) {
  const Mix mix = normalised(regret, choices);
  for (int i = 0; i < choices; ++i) played[i] += mix[i];
  return random.fraction() < kBlindExploration ? random.below(choices) : draw_from(mix, random);
}

Advice MonteCarlo::advise(const State& state, Seat seat, Goal goal, Budget& budget,
                          Random& random) {
  const State root = as_last_round(state);
  const HoleSet legal = root.legal(seat);
  random_ = Random(random.next());
  goal_ = goal_of_round(state, goal);
  total_seeds_ = root.total_seeds();
  deepest_ = 0;
  std::uint64_t walks = legal.size() == 1 ? 1 : kNoNodeLimit;
  if (is_decided(root)) {
    goal_ = Goal::seeds;
    walks = std::min(walks, kWalksWhenDecided);
  }
  nodes_.assign(1, {.visits = 1});
  regrets_.clear();
  expand(0, root);
  for (; walks > 0 && budget.spend(); --walks) {
    State walker = root;
    walk(0, walker, 0);
  }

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

bool MonteCarlo::is_decided(const State& state) const {
  return state.over() || (goal_ == Goal::win && has_majority(state, total_seeds_));
}

double MonteCarlo::walk(int index, State& state, int depth) {
  deepest_ = std::max(deepest_, depth);
  double result = 0;
  if (is_decided(state) || nodes_[index].visits == 0 || !expand(index, state)) {
    result = playout(state);
  } else {
    // A copy, since a walk further down may move the nodes.
    const Node node = nodes_[index];
    result =
        state.turn == Turn::both ? walk_blind(node, state, depth) : walk_choice(node, state, depth);
  }
  Node& node = nodes_[index];
  node.mean += static_cast<float>((result - node.mean) / ++node.visits);
  return result;
}

bool MonteCarlo::expand(int index, const State& state) {
  if (nodes_[index].first_child != 0) return true;
  std::size_t steps = 0;
  for_each_step(state, [&](Step /*step*/) { ++steps; });
  if (nodes_.size() + steps > kMostNodes || regrets_.size() >= kMostRegrets) return false;
  nodes_[index].first_child = static_cast<int>(nodes_.size());
  nodes_.resize(nodes_.size() + steps);
  if (state.turn == Turn::both) {
    nodes_[index].regrets = static_cast<int>(regrets_.size());
    regrets_.emplace_back();
  }
  return true;
}

double MonteCarlo::walk_choice(const Node& node, State& state, int depth) {
  const Seat seat = state.chooser();
  const HoleSet legal = state.legal(seat);
  const double reach = kExploration * std::sqrt(std::log(node.visits + 1));
  int chosen = 0;
  double highest = -2;
  for (int i = 0; i < legal.size(); ++i) {
    const Node& child = nodes_[node.first_child + i];
    const double hope = child.visits == 0
                            ? 100 + random_.fraction()
                            : sign_of(seat) * double{child.mean} + reach / std::sqrt(child.visits);
    if (hope <= highest) continue;
    chosen = i;
    highest = hope;
  }
  state.play(Step::choice(seat, legal[chosen]));
  return walk(node.first_child + chosen, state, depth + 1);
}

double MonteCarlo::walk_blind(const Node& node, State& state, int depth) {
  const HoleSet souths = state.legal(Seat::south);
  const HoleSet norths = state.legal(Seat::north);
  const int row = regrets_[node.regrets].south.choose(souths.size(), random_);
  const int column = regrets_[node.regrets].north.choose(norths.size(), random_);
  const auto child = [&](int south, int north) {
    return node.first_child + south * norths.size() + north;
  };
  state.play(Step::blind(souths[row], norths[column]));
  const double result = walk(child(row, column), state, depth + 1);

  // Each regrets what its other holes would have earned against the hole that the opponent chose.
  auto& [south, north] = regrets_[node.regrets];
  for (int other = 0; other < souths.size(); ++other) {
    if (other != row) south.regret[other] += nodes_[child(other, column)].mean - result;
  }
  for (int other = 0; other < norths.size(); ++other) {
    if (other != column) north.regret[other] += result - nodes_[child(row, other)].mean;
  }
  return result;
}

double MonteCarlo::playout(State& state) {
  while (!is_decided(state)) state.play(random_.step(state));
  const int margin = lead(state, Seat::south);
  if (goal_ == Goal::win) return std::clamp(margin, -1, 1);
  return static_cast<double>(margin) / std::max(total_seeds_, 1);
}

}  // namespace congkak::search
