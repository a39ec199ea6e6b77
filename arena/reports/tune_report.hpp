#pragma once

#include <string>
#include <vector>

#include "arena/reports/output/sheet.hpp"
#include "arena/store/tunes.hpp"

namespace congkak::arena {

/// A row for each tune, oldest first.
Sheet tunes_sheet(const Database& database);

/// A row for each parameter: its settings, where it stands, and what that is worth.
Sheet parameters_sheet(const StoredTune& tune);

/// The tune's row of tunes_sheet, with `parameters` and `details`. Nothing of it tells the seed,
/// the bot's other options or what it printed.
Value::Object tune_fields(const Database& database, const StoredTune& tune);

/// For a plot: `pairs`, and for each parameter a list of `values` and one of `noise`.
Value tune_history(const Database& database, const StoredTune& tune);

/// The bot's options with the tuned values, as a config and as `match` take them.
std::string text_to_paste(const StoredTune& tune);

/// Sentences on the parameters that are at a bound, and on those that have not moved.
std::vector<std::string> tune_advice(const StoredTune& tune);

}  // namespace congkak::arena
