#include "engine/search/alphabeta.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace congkak::search {
namespace {

constexpr int kInfinity = 2 * kWinScore * kSeed;
/// The depth of an entry that was searched to the end of the game.
constexpr int kToTheEnd = 255;
/// Enough to gather seeds sensibly when the winner is already known.
constexpr int kDepthWhenDecided = 4;

int rounded(double score) { return static_cast<int>(std::lround(score)); }

/// How much less deep a selective search first tries a step, after `tried` others.
int reduction_of(int tried) { return tried == 0 ? 0 : tried < 3 ? 1 : 2; }

}  // namespace

Advice AlphaBeta::advise(const State& state, Seat seat, HoleSet candidates, Goal goal,
                         int max_depth, Budget& budget, Random& random) {
  if (++generation_ == 0) {
    table_.clear();
    generation_ = 1;
  }
  budget_ = &budget;
  evaluation_.prepare(weights_.value_or(usual_weights(state.rules)), state.rules.holes);
  selective_ = is_open_game(state.rules);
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
    const State next = after(state, hole);
    const int value =
        score(next, state.chooser(), depth_after(state, next, depth), alpha, kInfinity);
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
  if (depth <= 0) {
    ++horizon_hits_;
    return estimate(state, seat);
  }
  return state.chooser() == seat ? search_node(state, depth, alpha, beta)
                                 : -search_node(state, depth, -beta, -alpha);
}

int AlphaBeta::estimate(const State& state, Seat seat) const {
  const int seeds = lead(state, seat) * kSeed;
  if (state.phase() != Phase::turn) return seeds;
  const int bonus = evaluation_.bonus(state);
  return seeds + (state.chooser() == seat ? bonus : -bonus);
}

/// The score for State::chooser, which at a blind choice is north.
int AlphaBeta::search_node(const State& state, int depth, int alpha, int beta) {
  const bool blind = state.turn == Turn::both;
  if (depth == 1 && !blind) {
    return budget_->spend() ? best_choice(state, depth, alpha, beta, 0).score : 0;
  }
  const std::uint64_t key = hash_of(state);
  Entry& entry = entry_for(key);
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

int AlphaBeta::depth_after(const State& state, const State& next, int depth) const {
  return depth - (selective_ && next.turn != state.turn ? 2 : 1);
}

int AlphaBeta::rank_of_step(const State& state, const State& next) const {
  if (selective_) return estimate(next, state.chooser()) + kInfinity;
  // Steps that earn another turn come first, then those that take the most seeds.
  return (next.turn == state.turn ? 256 : 0) + next.home(state.chooser());
}

AlphaBeta::Scored AlphaBeta::best_choice(const State& state, int depth, int alpha, int beta,
                                         int first_hole) {
  const Seat seat = state.chooser();
  Scored best{0, -kInfinity};
  int tried = 0;
  const auto refutes = [&](int hole, const State& next) {
    const int to_beat = std::max(alpha, best.score);
    const int full = depth_after(state, next, depth);
    // Late move reductions: a step that ranks low must first look better in a shallower search.
    const int reduction = selective_ && full > 0 ? reduction_of(tried) : 0;
    ++tried;
    int value = reduction > 0 ? score(next, seat, full - reduction, to_beat, to_beat + 1) : 0;
    if (reduction == 0 || value > to_beat) value = score(next, seat, full, to_beat, beta);
    if (value > best.score) best = {hole, value};
    return value >= beta || budget_->exhausted();
  };
  if (first_hole != 0 && refutes(first_hole, after(state, first_hole))) return best;

  Successors children;
  sower_.play_choices(state, children);
  std::array<int, kMaxHoles> order{};
  int count = 0;
  for (int child = 0; child < children.size(); ++child) {
    if (children.hole(child) == first_hole) continue;
    const State& next = children[child];
    if (depth > 1) {
      order[count++] = rank_of_step(state, next) * 16 + child;
      // A wide board has enough steps to hide the wait for their table entries.
      if (selective_ && depth_after(state, next, depth) > 1)
        __builtin_prefetch(&entry_for(hash_of(next)));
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
