#pragma once

#include <functional>
#include <span>
#include <vector>

namespace congkak::arena {

inline constexpr int kUnmatched = -1;

/// Pairs as many of `vertices` as `may_meet` allows, and writes each one's partner, or kUnmatched,
/// to `partner`. Where there is a choice, it depends on the order of `vertices` alone.
void match_most(std::span<const int> vertices, const std::function<bool(int, int)>& may_meet,
                std::vector<int>& partner);

}  // namespace congkak::arena
