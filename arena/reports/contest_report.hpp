#pragma once

#include "arena/contest/grades.hpp"
#include "arena/contest/similarity/similarity.hpp"
#include "arena/reports/output/sheet.hpp"

namespace congkak::arena {

/// With `nested`, `scores` is one object, for JSON. Otherwise each reference gets a column, for a
/// spreadsheet.
Sheet grades_sheet(const ContestSpec& contest, const Grades& grades, bool nested);

Sheet teams_sheet(const ContestSpec& contest, const std::vector<Team>& teams);

Sheet similarity_sheet(const Similarity& similarity, std::size_t most_pairs);

/// When the entry was handed in, or if that is unknown, when it was checked. In the contest's time
/// zone.
std::string time_of(const ContestSpec& contest, const SubmissionAttempt& attempt);

}  // namespace congkak::arena
