#pragma once

#include <string>
#include <vector>

#include "arena/reports/analysis/review.hpp"
#include "arena/reports/output/sheet.hpp"

namespace congkak::arena {

/// The columns that match judgement_fields().
std::vector<Column> judgement_columns(Goal goal);

/// A row for each choice.
Sheet review_sheet(const GameSummary& game, const Review& review, Goal goal);
/// A line for each bot.
std::string review_summary(const GameSummary& game, const Review& review, Goal goal);

Sheet accuracy_sheet(const std::vector<Accuracy>& accuracies, Goal goal);

}  // namespace congkak::arena
