#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "arena/common/moment.hpp"

namespace congkak::arena {

/// The Unix time of a date as a course site writes it in English, such as `Mar 1, 2027 905 PM` or
/// `Monday, 1 March 2027, 9:05 PM`, or of `2027-03-01 21:05`. Any other form gives nothing, since
/// `01/03/2027` could be January or March.
std::optional<std::int64_t> read_site_time(std::string text, const Zone& zone);

/// The Unix time of `2027-03-01 21:05:00` in the zone that a site calls `MYT` or `GMT+08:00`, or
/// nothing if no zone is called so. Where several are, `usual` must be one of them, or else this
/// throws InputError.
std::optional<std::int64_t> time_in_named_zone(const std::string& time,
                                               const std::string& abbreviation, const Zone& usual);

}  // namespace congkak::arena
