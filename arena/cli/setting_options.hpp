#pragma once

#include "arena/cli/common_options.hpp"
#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

/// Options that stand for a config's keys, and accept the same values.

/// `--name`, `--concurrency`, `--batch`, `--transcripts` and `--sandbox`
Parameters playing_options();
/// `--move-ms`, `--clock-ms`, `--increment-ms`, `--nodes`, `--grace-ms` and `--startup-ms`
Parameters time_options();

/// Applies the options above, `--memory-mb` and the options of `match` to `spec`.
void apply_setting_options(const Arguments& arguments, RunSpec& spec);
/// Only the options that stand for a config's keys.
void apply_checking_options(const Arguments& arguments, RunSpec& spec);

/// The time, limits and sandbox of a command that runs one bot.
RunSpec settings_from(const Arguments& arguments);

}  // namespace congkak::arena
