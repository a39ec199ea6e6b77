#pragma once

#include <string>
#include <vector>

#include "arena/reports/analysis/review.hpp"
#include "arena/reports/output/sheet.hpp"

namespace congkak::arena {

/// A row for each choice.
Sheet review_sheet(const GameSummary& game, const Review& review);
/// A line for each bot.
std::string review_summary(const GameSummary& game, const Review& review);

Sheet accuracy_sheet(const std::vector<Accuracy>& accuracies);

}  // namespace congkak::arena
