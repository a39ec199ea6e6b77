#pragma once

#include <cstdint>

#include "arena/reports/output/sheet.hpp"
#include "engine/rules/rules.hpp"

namespace congkak::arena {

inline constexpr int kMostCases = 1000;

/// Steps with the states before and after them, for testing another implementation of the rules: up
/// to `count` for each Situation that the rules allow. `with_boards` adds the states as objects.
Sheet cases_sheet(const Rules& rules, int count, std::uint64_t seed, bool with_boards);

}  // namespace congkak::arena
