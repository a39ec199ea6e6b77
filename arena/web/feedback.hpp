#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/contest/grades.hpp"

namespace congkak::arena {

/// The team's lost games to look for mistakes in: at most `count`, shared among its opponents,
/// references first.
std::vector<std::int64_t> games_to_learn_from(const Database& database, const ContestSpec& contest,
                                              const Grade& grade, int count);

/// One HTML page that needs no other file, and names no other team. It shows the verdicts that are
/// stored for `games`.
std::string feedback_page(const Database& database, const ContestSpec& contest,
                          const Grades& grades, const Grade& grade,
                          const std::vector<std::int64_t>& games);

}  // namespace congkak::arena
