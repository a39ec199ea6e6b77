#pragma once

#include <string>
#include <vector>

#include "arena/reports/output/sheet.hpp"
#include "arena/store/tunes.hpp"

namespace congkak::arena {

/// A row for each tune, oldest first.
Sheet tunes_sheet(const Database& database);

/// A row for each parameter: its settings, its value now, and whether it has moved by more than
/// chance.
Sheet parameters_sheet(const StoredTune& tune);

/// The tune's row of tunes_sheet, with `parameters` and `details`. It is safe to publish: it leaves
/// out the seed, the bot's other options and the bot's output.
Value::Object tune_fields(const Database& database, const StoredTune& tune);

/// For a plot: `pairs`, and for each parameter a list of `values` and one of `noise`.
Value tune_history(const Database& database, const StoredTune& tune);

/// The bot's options with the tuned values, as a config and as `match` take them.
std::string text_to_paste(const StoredTune& tune);

/// Advice for the user about parameters that are at a bound, or that have not moved.
std::vector<std::string> tune_advice(const StoredTune& tune);

}  // namespace congkak::arena
