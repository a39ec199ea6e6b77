#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace congkak::arena {

/// A point in time, and the zone to show it in.
struct Moment {
  std::int64_t unix_time = 0;
  int minutes_east = 0;  ///< Of UTC.
};

std::int64_t unix_now();
/// `2027-03-01 15:59:00`, as the database has times.
std::string utc_text(std::int64_t unix_time);

/// `2027-03-01 23:59`, perhaps with seconds and a zone such as `+08:00` or `UTC`. Without a zone it
/// is in `minutes_east`, or else local. Throws ParseError.
Moment parse_moment(std::string_view text, std::optional<int> minutes_east = std::nullopt);

/// `2027-03-01 23:59 +08:00`, with seconds unless they are 0.
std::string to_string(const Moment& moment);

}  // namespace congkak::arena
