#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/rules/state.hpp"

namespace congkak::arena {

struct TestPosition {
  State state;
  Seat seat = Seat::south;
  Goal goal = Goal::win;
};

/// Not empty, and without repeats.
using TestSet = std::vector<TestPosition>;

inline constexpr std::size_t kMostTestSetBytes = std::size_t{64} << 20;

/// CSV or JSON as `congkak positions` writes it, of which only `position` is needed. `rules` are
/// for rows that have none, and `goal` overrules the file's. Throws InputError.
TestSet load_test_set(const std::string& path, const Rules& rules, std::optional<Goal> goal);

}  // namespace congkak::arena
