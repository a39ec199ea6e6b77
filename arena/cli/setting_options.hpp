#pragma once

#include "arena/cli/common_options.hpp"
#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

/// The options that stand for keys of a config, and so take the values that those take.

/// `--name`, `--concurrency`, `--batch`, `--transcripts` and `--sandbox`
Parameters playing_options();
/// `--move-ms`, `--clock-ms`, `--increment-ms`, `--nodes`, `--grace-ms` and `--startup-ms`
Parameters time_options();

/// Changes `spec` as the options above say, and `--memory-mb` and those of `match`.
void apply_setting_options(const Arguments& arguments, TournamentSpec& spec);
/// The time, limits and sandbox of a command that runs one bot.
TournamentSpec settings_from(const Arguments& arguments);

}  // namespace congkak::arena
