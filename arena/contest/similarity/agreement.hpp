#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/rules/state.hpp"

namespace congkak::arena {

/// Each position is asked once with each of so many seeds.
inline constexpr int kAsksPerPosition = 3;

/// A position whose best holes are proved.
struct Probe {
  State state;
  HoleSet best;
};

/// A bot's holes for each probe, with 0 where it faulted.
using ProbeAnswers = std::vector<std::array<int, kAsksPerPosition>>;

struct Agreement {
  int first = 0;  ///< Indexes into the bots.
  int second = 0;
  /// 0 for what their strength and the other bots' habits explain, and nearly 1 for two that make
  /// all the same mistakes.
  double beyond_strength = 0;
  double same = 0;  ///< The share of the answers compared that were equal.
  int shared_mistakes = 0;
  int positions = 0;
};

/// For every two bots, the most alike first. docs/similarity.md has the method.
std::vector<Agreement> compare_answers(std::span<const Probe> probes,
                                       std::span<const ProbeAnswers> bots);

}  // namespace congkak::arena
