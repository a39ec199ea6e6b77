#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

/// A key of a config that may be given elsewhere, as on a command line.
struct Override {
  std::string label;    ///< What messages call it.
  std::string section;  ///< `time` for `time: {move_ms: ...}`; empty for a key at the top.
  std::string key;
  std::optional<std::string> value;
};

/// Applies the overrides that have a value, with the same checks as in a config. Throws InputError.
void apply_overrides(const std::vector<Override>& overrides, RunSpec& spec);

/// Reads what to_string() makes of a TimeControl. Throws InputError.
TimeControl parse_time_control(const std::string& text);

}  // namespace congkak::arena
