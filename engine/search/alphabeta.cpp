#include "engine/search/alphabeta.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace congkak::search {
namespace {

/// Scores are in sixteenths of a seed, since a blind choice is worth a fraction.
constexpr int kSeed = 16;
constexpr int kInfinity = 2 * kWinScore * kSeed;
/// The most that the tempo or the rows add, in seeds, so that no weights can outweigh a win.
constexpr double kMostBonus = 300;
/// The depth of an entry that was searched to the end of the game.
constexpr int kToTheEnd = 255;
/// Enough to gather seeds sensibly when the winner is already known.
constexpr int kDepthWhenDecided = 4;

int rounded(double score) { return static_cast<int>(std::lround(score)); }

int bonus_score(double seeds) {
  return rounded(std::clamp(seeds, -kMostBonus, kMostBonus) * kSeed);
}

}  // namespace

void AlphaBeta::set_weights(const Weights& weights) {
  const auto limited = [](double weight) { return std::clamp(weight, -kMostBonus, kMostBonus); };
  weights_ = {weights.tempo, limited(weights.row), limited(weights.mobility),
              limited(weights.again)};
  tempo_ = bonus_score(weights.tempo);
  weighs_rows_ = weights.row != 0 || weights.mobility != 0 || weights.again != 0;
}

Advice AlphaBeta::advise(const State& state, Seat seat, HoleSet candidates, Goal goal,
                         int max_depth, Budget& budget, Random& random) {
  if (++generation_ == 0) {
    table_.clear();
    generation_ = 1;
  }
  budget_ = &budget;
  goal_ = goal_of_round(state, goal);
  total_seeds_ = state.total_seeds();
  if (goal_ == Goal::win && has_majority(state, total_seeds_)) {
    goal_ = Goal::seeds;
    max_depth = std::min(max_depth, kDepthWhenDecided);
  }
  const State root = as_last_round(state);
  HoleList holes = shuffled(candidates, random);
  if (holes.size == 1) max_depth = 1;
  const std::uint64_t draw = random.next();

  Advice advice{.hole = holes[0], .score = lead(root, seat)};
  for (int depth = 1; depth <= max_depth && budget.spend(); ++depth) {
    horizon_hits_ = 0;
    Random same_draw(draw);
    const auto best = root.turn == Turn::both ? root_blind(root, seat, holes, depth, same_draw)
                                              : root_choice(root, holes, depth);
    if (best) advice.hole = best->hole;
    if (!best || budget.exhausted()) break;
    advice.depth = depth;
    advice.score = rounded(static_cast<double>(best->score) / kSeed);
    if (horizon_hits_ == 0 || std::abs(advice.score) > kWinScore) break;
  }
  return advice;
}

/// Keeps the best hole first, so that even an unfinished search can only improve on the last.
std::optional<AlphaBeta::Scored> AlphaBeta::root_choice(const State& state, HoleList& holes,
                                                        int depth) {
  std::optional<Scored> best;
  for (int& hole : holes) {
    const int alpha = best ? best->score : -kInfinity;
    const int value = score(after(state, hole), state.chooser(), depth - 1, alpha, kInfinity);
    if (budget_->exhausted()) break;
    if (value <= alpha) continue;
    best = {hole, value};
    std::rotate(holes.begin(), &hole, &hole + 1);
  }
  return best;
}

std::optional<AlphaBeta::Scored> AlphaBeta::root_blind(const State& state, Seat seat,
                                                       const HoleList& holes, int depth,
                                                       Random& random) {
  const Matrix matrix = payoffs(state, seat, holes, depth);
  if (budget_->exhausted()) return std::nullopt;
  const Equilibrium solution = equilibrium(matrix);
  return Scored{holes[draw_from(solution.rows, random)], rounded(solution.value)};
}

Matrix AlphaBeta::payoffs(const State& state, Seat seat, const HoleList& holes, int depth) {
  const HoleSet theirs = state.legal(opponent(seat));
  Matrix matrix{holes.size, theirs.size()};
  for (int row = 0; row < matrix.rows; ++row) {
    for (int column = 0; column < matrix.columns && !budget_->exhausted(); ++column) {
      const State next = after(state, blind_step(seat, holes[row], theirs[column]));
      matrix.payoff[row][column] = score(next, seat, depth - 1, -kInfinity, kInfinity);
    }
  }
  return matrix;
}

int AlphaBeta::score(const State& state, Seat seat, int depth, int alpha, int beta) {
  const int seeds = lead(state, seat);
  if (goal_ == Goal::win && has_majority(state, total_seeds_)) {
    return (seeds + (seeds > 0 ? kWinScore : -kWinScore)) * kSeed;
  }
  if (state.over()) return seeds * kSeed;
  if (depth == 0) {
    ++horizon_hits_;
    if (state.phase() != Phase::turn) return seeds * kSeed;
    const int bonus = weighs_rows_ ? tempo_ + weigh_rows(state) : tempo_;
    return seeds * kSeed + (state.chooser() == seat ? bonus : -bonus);
  }
  return state.chooser() == seat ? search_node(state, depth, alpha, beta)
                                 : -search_node(state, depth, -beta, -alpha);
}

[[gnu::noinline]] int AlphaBeta::weigh_rows(const State& state) const {
  const Seat chooser = state.chooser();
  int row = 0;
  int mobility = 0;
  int again = 0;
  for (int hole = 1; hole <= state.rules.holes; ++hole) {
    const int mine = state.seeds(chooser, hole);
    const int theirs = state.seeds(opponent(chooser), hole);
    row += mine - theirs;
    mobility += static_cast<int>(mine > 0) - static_cast<int>(theirs > 0);
    again += static_cast<int>(hole + mine == state.rules.holes + 1);
  }
  return bonus_score(weights_.row * row + weights_.mobility * mobility + weights_.again * again);
}

/// The score for State::chooser, which at a blind choice is north.
int AlphaBeta::search_node(const State& state, int depth, int alpha, int beta) {
  const bool blind = state.turn == Turn::both;
  if (depth == 1 && !blind) {
    return budget_->spend() ? best_choice(state, depth, alpha, beta, 0).score : 0;
  }
  const std::uint64_t key = hash_of(state);
  Entry& entry = table_[key & (table_.size() - 1)];
  const bool known = entry.key == key && entry.generation == generation_;
  if (known && entry.depth >= depth &&
      (entry.lower >= beta || entry.upper <= alpha || entry.lower == entry.upper)) {
    if (entry.depth != kToTheEnd) ++horizon_hits_;
    return entry.lower >= beta ? entry.lower : entry.upper;
  }
  if (!budget_->spend()) return 0;

  const std::uint64_t hits_before = horizon_hits_;
  Scored best;
  if (blind) {
    HoleList holes;
    for (const int hole : state.legal(state.chooser())) holes.holes[holes.size++] = hole;
    best.score = rounded(equilibrium(payoffs(state, state.chooser(), holes, depth)).value);
  } else {
    best = best_choice(state, depth, alpha, beta, known ? entry.hole : 0);
  }
  if (budget_->exhausted()) return 0;
  entry = {key,
           static_cast<std::int16_t>(blind || best.score > alpha ? best.score : -kInfinity),
           static_cast<std::int16_t>(blind || best.score < beta ? best.score : kInfinity),
           generation_,
           static_cast<std::uint8_t>(horizon_hits_ == hits_before ? kToTheEnd : depth),
           static_cast<std::uint8_t>(best.hole)};
  return best.score;
}

AlphaBeta::Scored AlphaBeta::best_choice(const State& state, int depth, int alpha, int beta,
                                         int first_hole) {
  const Seat seat = state.chooser();
  Scored best{0, -kInfinity};
  const auto refutes = [&](int hole, const State& next) {
    const int value = score(next, seat, depth - 1, std::max(alpha, best.score), beta);
    if (value > best.score) best = {hole, value};
    return value >= beta || budget_->exhausted();
  };
  if (first_hole != 0 && refutes(first_hole, after(state, first_hole))) return best;

  // Move ordering: steps that earn another turn first, then those that take the most seeds.
  Successors children;
  sower_.play_choices(state, children);
  std::array<int, kMaxHoles> order{};
  int count = 0;
  for (int child = 0; child < children.size(); ++child) {
    if (children.hole(child) == first_hole) continue;
    const State& next = children[child];
    if (depth > 1) {
      order[count++] = ((next.turn == state.turn ? 256 : 0) + next.home(seat)) * 16 + child;
    } else if (refutes(children.hole(child), next)) {
      return best;
    }
  }
  for (int* end = order.data() + count; end != order.data(); --end) {
    std::iter_swap(std::max_element(order.data(), end), end - 1);
    const int child = end[-1] % 16;
    if (refutes(children.hole(child), children[child])) break;
  }
  return best;
}

}  // namespace congkak::search
