#pragma once

#include <functional>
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

/// Calls `visit` with each row of a file, and puts the row's place before its InputError. The file
/// is CSV or JSON as `congkak positions` writes it, of which only `position` is needed, or has just
/// a position on each line. `rules` are for rows that have none, and `goal` overrules the file's.
/// Throws InputError, also if there is no row.
void read_positions(const std::string& path, const Rules& rules, std::optional<Goal> goal,
                    const std::function<void(const TestPosition&)>& visit);

/// The different positions of such a file. They must be unfinished, and have one goal.
TestSet load_test_set(const std::string& path, const Rules& rules, std::optional<Goal> goal);

}  // namespace congkak::arena
