#pragma once

#include <cstddef>
#include <string_view>

#include "arena/config/setting.hpp"
#include "arena/model/tournament_spec.hpp"

namespace congkak::arena {

inline constexpr std::size_t kMostOpeningFileBytes = std::size_t{16} << 20;

/// An opening file: the steps of one opening on each line; `#` starts a comment.
OpeningSpec read_opening_lines(const Source& source, const Rules& rules);

/// The value of `openings:`.
OpeningSpec read_openings(const Setting& setting, const Rules& rules);

}  // namespace congkak::arena
