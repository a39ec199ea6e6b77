#include "arena/contest/similarity/agreement.hpp"

#include <algorithm>

namespace congkak::arena {

namespace {

/// Against 1 for a shared mistake. Strong bots agree on good moves for good reasons.
constexpr double kWeightOfGoodMove = 0.15;
/// As many mistakes of doubt, so that a few answers alike do not make a lead.
constexpr double kDoubt = 3;
/// A bot that gives one answer to all seeds less often than this is mostly chance. Two of those may
/// use their seeds alike, and be strangers.
constexpr double kLeastSteadiness = 0.3;

using ByHole = std::array<double, kMaxHoles + 1>;

bool is_steady(const std::array<int, kAsksPerPosition>& holes) {
  return holes[0] != 0 && std::ranges::count(holes, holes[0]) == kAsksPerPosition;
}

bool has_fault(const std::array<int, kAsksPerPosition>& holes) {
  return std::ranges::count(holes, 0) > 0;
}

class Comparison {
 public:
  Comparison(std::span<const Probe> probes, std::span<const ProbeAnswers> bots)
      : probes_(probes), bots_(bots), votes_(probes.size()) {
    for (const ProbeAnswers& answers : bots) {
      double good = 1, all = 2;
      for (std::size_t at = 0; at < probes.size(); ++at) {
        for (const int hole : answers[at]) {
          votes_[at][hole] += 1.0 / kAsksPerPosition;
          all += hole != 0;
          good += hole != 0 && probes[at].best.contains(hole);
        }
      }
      accuracy_.push_back(good / all);
      is_mostly_chance_.push_back(static_cast<double>(std::ranges::count_if(answers, is_steady)) <
                                  kLeastSteadiness * static_cast<double>(probes.size()));
    }
  }

  /// The steady answers show a copy that uses the clock or its seed in another way, and all answers
  /// one that uses the seed alike.
  Agreement between(int first, int second) const {
    Agreement steady = measure(first, second, true);
    steady.beyond_strength *= 1 - gap_in_steadiness(first, second);
    if (is_mostly_chance_[first] || is_mostly_chance_[second]) return steady;
    return std::max(steady, measure(first, second, false),
                    [](const Agreement& one, const Agreement& other) {
                      return one.beyond_strength < other.beyond_strength;
                    });
  }

 private:
  /// Copies vary about equally often, which their steady answers alone cannot show. This is near 0
  /// for a gap that chance explains, and the share of positions in which one bot varies if the
  /// other never does.
  double gap_in_steadiness(int first, int second) const {
    double gap = 0, varied = 0;
    for (std::size_t at = 0; at < probes_.size(); ++at) {
      const auto &one = bots_[first][at], &other = bots_[second][at];
      if (has_fault(one) || has_fault(other)) continue;
      gap += is_steady(one) - is_steady(other);
      varied += !is_steady(one) + !is_steady(other);
    }
    return gap * gap / (varied + 1) / static_cast<double>(probes_.size());
  }

  /// How likely each hole is for a bot of this accuracy that otherwise chooses as the rest of the
  /// field does.
  ByHole chances(std::size_t at, const ByHole& popularity, double accuracy) const {
    const Probe& probe = probes_[at];
    const HoleSet legal = probe.state.legal(probe.state.chooser());
    std::array<double, 2> sums{};
    for (const int hole : legal) sums[probe.best.contains(hole)] += popularity[hole];
    ByHole chance{};
    for (const int hole : legal) {
      const bool is_best = probe.best.contains(hole);
      chance[hole] = (is_best ? accuracy : 1 - accuracy) * popularity[hole] / sums[is_best];
    }
    return chance;
  }

  Agreement measure(int first, int second, bool steady_only) const {
    double observed = 0, expected = 0, most = 0, same = 0, mistakes = 0;
    Agreement agreement{first, second};
    for (std::size_t at = 0; at < probes_.size(); ++at) {
      const auto &one = bots_[first][at], &other = bots_[second][at];
      if (steady_only ? !is_steady(one) || !is_steady(other) : has_fault(one) || has_fault(other))
        continue;
      ++agreement.positions;
      const auto weight = [&](int hole) {
        return probes_[at].best.contains(hole) ? kWeightOfGoodMove : 1;
      };
      constexpr double kShare = 1.0 / kAsksPerPosition;
      ByHole popularity = votes_[at];
      for (double& votes : popularity) votes += 0.5;
      for (int ask = 0; ask < kAsksPerPosition; ++ask) {
        popularity[one[ask]] -= kShare;
        popularity[other[ask]] -= kShare;
        most += kShare * (weight(one[ask]) + weight(other[ask])) / 2;
        if (one[ask] != other[ask]) continue;
        observed += kShare * weight(one[ask]);
        same += kShare;
        mistakes += probes_[at].best.contains(one[ask]) ? 0 : kShare;
      }
      const ByHole its = chances(at, popularity, accuracy_[first]),
                   theirs = chances(at, popularity, accuracy_[second]);
      for (int hole = 1; hole <= kMaxHoles; ++hole)
        expected += its[hole] * theirs[hole] * weight(hole);
    }
    agreement.beyond_strength = (observed - expected) / (std::max(most - expected, 0.0) + kDoubt);
    agreement.same = same / std::max(agreement.positions, 1);
    // A copy has almost no answer of its own, while two who had the same simple idea have a few.
    if (agreement.beyond_strength > 0) agreement.beyond_strength *= agreement.same * agreement.same;
    agreement.shared_mistakes = static_cast<int>(mistakes + 0.01);
    return agreement;
  }

  std::span<const Probe> probes_;
  std::span<const ProbeAnswers> bots_;
  std::vector<ByHole> votes_;
  std::vector<double> accuracy_;
  std::vector<bool> is_mostly_chance_;
};

}  // namespace

std::vector<Agreement> compare_answers(std::span<const Probe> probes,
                                       std::span<const ProbeAnswers> bots) {
  const Comparison comparison(probes, bots);
  std::vector<Agreement> pairs;
  for (int first = 0; first < std::ssize(bots); ++first) {
    for (int second = first + 1; second < std::ssize(bots); ++second)
      pairs.push_back(comparison.between(first, second));
  }
  std::ranges::stable_sort(pairs, std::greater<>(), &Agreement::beyond_strength);
  return pairs;
}

}  // namespace congkak::arena
