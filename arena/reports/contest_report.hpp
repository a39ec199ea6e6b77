#pragma once

#include "arena/contest/grades.hpp"
#include "arena/contest/similarity/similarity.hpp"
#include "arena/reports/output/sheet.hpp"

namespace congkak::arena {

/// With `nested`, `scores` is one object. Without, each reference has a column, as a spreadsheet
/// needs.
Sheet grades_sheet(const ContestSpec& contest, const Grades& grades, bool nested);

Sheet teams_sheet(const ContestSpec& contest, const std::vector<Team>& teams);

Sheet similarity_sheet(const Similarity& similarity, std::size_t most_pairs);

/// When a site had it, or else when the arena did; in the contest's zone.
std::string time_of(const ContestSpec& contest, const SubmissionAttempt& attempt);

}  // namespace congkak::arena
