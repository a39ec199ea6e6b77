#pragma once

#include "arena/common/model/tournament_spec.hpp"
#include "arena/config/yaml/setting.hpp"

namespace congkak::arena {

/// The one place that says which values a tournament's settings may have, alone and together. A
/// config and the overrides of a command line are both read by it. All of these throw InputError.

/// Applies the keys in `top` to `spec`, except the name and the database.
void read_settings(const Section& top, RunSpec& spec);

/// `format`, and the name of each format that has a section of its own.
std::vector<std::string> format_keys();

/// `time` and `limits`, which a bot may have of its own.
void read_time_and_limits(const Section& section, TimeControl& time, Limits& limits);

}  // namespace congkak::arena
