#include "arena/formats/swiss_pairing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arena/formats/matching.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {
namespace {

/// Each vertex's partner. The vertices are the bots and, if their number is odd, a last one that
/// stands for the bye.
using Partners = std::vector<int>;

/// avoid_dead_end() looks ahead only in fields up to this size, and makes a limited number of
/// tries.
constexpr int kMostVerticesToLookAhead = 24;
constexpr int kLookAheadTries = 300;

/// Who has met whom, the bye included.
class Meetings {
 public:
  Meetings(int bots, std::span<const SwissPair> history)
      : vertices_(bots + bots % 2), met_(static_cast<std::size_t>(vertices_) * vertices_) {
    // Once everyone has had the time to meet everyone, a new cycle starts.
    const std::size_t cycle = met_.size() / 2 - vertices_ / 2;
    for (const auto [one, other] : history.last(history.size() % cycle)) add(one, other);
    rounds_left_ = vertices_ - 1 - static_cast<int>(history.size() % cycle) / (vertices_ / 2);
  }

  int vertices() const { return vertices_; }
  /// The rounds that remain until everyone could have met everyone.
  int rounds_left() const { return rounds_left_; }
  bool may_meet(int one, int other) const { return !met_[one * vertices_ + other]; }

  void add_round(const Partners& partner) {
    for (int vertex = 0; vertex < vertices_; ++vertex) add(vertex, partner[vertex]);
    --rounds_left_;
  }
  /// Whether all of `some` could be paired among themselves.
  bool pair_up(std::span<const int> some, Partners& partner) const {
    match_most(some, [this](int one, int other) { return may_meet(one, other); }, partner);
    return std::ranges::none_of(some, [&](int vertex) { return partner[vertex] == kUnmatched; });
  }

 private:
  void add(int one, int other) {
    met_[one * vertices_ + other] = true;
    met_[other * vertices_ + one] = true;
  }

  int vertices_;
  int rounds_left_ = 0;
  std::vector<bool> met_;
};

/// From the top down, the upper half of each group with equal points meets its lower half. The bye
/// goes to the lowest bot that has had none. Some may be left without a partner.
Partners pair_by_points(std::span<const double> points, const std::vector<int>& ranking,
                        const Meetings& meetings) {
  Partners partner(ranking.size(), kUnmatched);
  const auto try_couple = [&](int one, int other) {
    if (partner[one] != kUnmatched || partner[other] != kUnmatched) return;
    if (!meetings.may_meet(one, other)) return;
    partner[one] = other;
    partner[other] = one;
  };
  const int bots = static_cast<int>(points.size());
  for (int rank = bots - 1; bots % 2 == 1 && rank >= 0; --rank) try_couple(ranking[rank], bots);

  for (int rank = 0; rank < bots; ++rank) {
    const int bot = ranking[rank];
    if (partner[bot] != kUnmatched) continue;
    std::vector<int> candidates;
    std::ptrdiff_t level = 0;
    for (int below = rank + 1; below < bots; ++below) {
      if (partner[ranking[below]] != kUnmatched) continue;
      candidates.push_back(ranking[below]);
      level += points[ranking[below]] == points[bot];
    }
    const auto start = candidates.begin();
    if (level > 0) std::rotate(start, start + (level - 1) / 2, start + level);
    for (const int candidate : candidates) try_couple(bot, candidate);
  }
  return partner;
}

/// Breaks up pairs one by one from the bottom of the ranking, until all bots without a partner can
/// be paired without a rematch.
bool repair(const std::vector<int>& ranking, const Meetings& meetings, Partners& partner) {
  if (std::ranges::count(partner, kUnmatched) == 0) return true;
  const Partners preferred = partner;
  for (std::size_t depth = 2;; depth += 1 + depth / 4) {
    const auto bottom = std::span(ranking).last(std::min(depth, ranking.size()));
    std::vector<bool> is_free(ranking.size());
    for (const int vertex : bottom) {
      is_free[vertex] = true;
      if (preferred[vertex] != kUnmatched) is_free[preferred[vertex]] = true;
    }
    std::vector<int> free;
    for (const int vertex : ranking) {
      if (is_free[vertex] || preferred[vertex] == kUnmatched) free.push_back(vertex);
    }
    if (meetings.pair_up(free, partner)) return true;
    if (free.size() == ranking.size()) return false;
  }
}

/// Pairs those left over, who have all met. A rematch is preferred to a second bye.
void allow_rematches(const std::vector<int>& ranking, int bots, const Meetings& meetings,
                     Partners& partner) {
  for (int rank = bots - 1; bots % 2 == 1 && partner[bots] == kUnmatched; --rank) {
    const int bot = ranking[rank];
    if (!meetings.may_meet(bot, bots)) continue;
    if (partner[bot] != kUnmatched) partner[partner[bot]] = kUnmatched;
    partner[bot] = bots;
    partner[bots] = bot;
  }
  int waiting = kUnmatched;
  for (const int vertex : ranking) {
    if (partner[vertex] != kUnmatched) continue;
    if (waiting != kUnmatched) {
      partner[vertex] = waiting;
      partner[waiting] = vertex;
    }
    waiting = waiting == kUnmatched ? vertex : kUnmatched;
  }
}

/// Searches at random for remaining rounds in which everyone meets everyone else without a rematch.
std::optional<std::vector<Partners>> way_to_finish(const Meetings& so_far) {
  Random random;
  std::vector<int> order(so_far.vertices());
  std::iota(order.begin(), order.end(), 0);
  for (int attempt = 0; attempt < kLookAheadTries; ++attempt) {
    Meetings meetings = so_far;
    std::vector<Partners> rounds;
    Partners partner(order.size());
    while (meetings.rounds_left() > 0) {
      for (int i = 1; i < so_far.vertices(); ++i) std::swap(order[i], order[random.below(i + 1)]);
      if (!meetings.pair_up(order, partner)) break;
      meetings.add_round(partner);
      rounds.push_back(partner);
    }
    if (meetings.rounds_left() == 0) return rounds;
  }
  return std::nullopt;
}

/// Late in a small Swiss, a round can leave no way to go on without a rematch: six bots may be
/// left as two triangles. Such a round is swapped for the most even one that has a way on.
void avoid_dead_end(std::span<const double> points, const Meetings& meetings, Partners& partner) {
  if (meetings.vertices() > kMostVerticesToLookAhead) return;
  Meetings after = meetings;
  after.add_round(partner);
  if (after.rounds_left() >= meetings.vertices() / 2 || way_to_finish(after)) return;
  const auto rounds = way_to_finish(meetings);
  if (!rounds) return;
  partner = std::ranges::min(*rounds, {}, [&](const Partners& round) {
    double unevenness = 0;
    for (std::size_t bot = 0; bot < points.size(); ++bot) {
      const double other = round[bot] < std::ssize(points) ? points[round[bot]] : 0;
      unevenness += std::abs(points[bot] - other);
    }
    return unevenness;
  });
}

}  // namespace

std::vector<SwissPair> pair_swiss_round(std::span<const double> points,
                                        std::span<const SwissPair> history) {
  const int bots = static_cast<int>(points.size());
  const Meetings meetings(bots, history);
  std::vector<int> ranking(meetings.vertices());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::sort(std::span(ranking).first(bots), {},
                    [&](int bot) { return std::pair(-points[bot], bot); });

  Partners partner = pair_by_points(points, ranking, meetings);
  if (repair(ranking, meetings, partner)) {
    avoid_dead_end(points, meetings, partner);
  } else {
    allow_rematches(ranking, bots, meetings, partner);
  }
  std::vector<SwissPair> pairs;
  for (const int vertex : ranking) {
    if (vertex < partner[vertex]) pairs.push_back({vertex, partner[vertex]});
  }
  return pairs;
}

}  // namespace congkak::arena
