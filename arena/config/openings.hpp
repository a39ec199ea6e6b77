#pragma once

#include <cstddef>
#include <string_view>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/config/yaml/setting.hpp"

namespace congkak::arena {

inline constexpr std::size_t kMostOpeningFileBytes = std::size_t{16} << 20;

/// An opening file: steps, a position or both on each line; `#` starts a comment.
OpeningSpec read_opening_lines(const Source& source, const Rules& rules);

/// The value of `openings:`.
OpeningSpec read_openings(const Setting& setting, const Rules& rules);

}  // namespace congkak::arena
