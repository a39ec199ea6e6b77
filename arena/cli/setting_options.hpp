#pragma once

#include "arena/cli/common_options.hpp"
#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

/// Options that stand for a config's keys, and accept the same values.

/// `--name`, `--concurrency`, `--batch`, `--transcripts` and `--sandbox`
Parameters playing_options();
/// `--move-ms`, `--clock-ms`, `--increment-ms`, `--nodes`, `--grace-ms` and `--startup-ms`
Parameters time_options();
/// `--settings`
Parameters settings_option();
/// `--SIDE-move-ms`, `--SIDE-clock-ms`, `--SIDE-increment-ms` and `--SIDE-nodes`, for the bot that
/// the help calls `bot`.
Parameters side_time_options(const std::string& side, const std::string& bot);
/// `usual`, with those options applied as a bot's own `time` is in a config.
TimeControl side_time_from(const Arguments& arguments, const std::string& side,
                           const TimeControl& usual);

/// Applies `--settings` to `spec`, and then the other options above, `--memory-mb` and the options
/// of `match`.
void apply_setting_options(const Arguments& arguments, RunSpec& spec);
/// Only the options that stand for a config's keys.
void apply_checking_options(const Arguments& arguments, RunSpec& spec);

/// The time, limits and sandbox of a command that runs one bot.
RunSpec settings_from(const Arguments& arguments);

}  // namespace congkak::arena
