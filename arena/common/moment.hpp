#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace congkak::arena {

/// A point in time, and the offset to show it with.
struct Moment {
  std::int64_t unix_time = 0;  ///< Of a deadline, the last second that is on time.
  int minutes_east = 0;        ///< Of UTC.
  bool is_deadline = false;
};

/// A time zone with its rules for summer time, or a fixed offset.
class Zone {
 public:
  /// This machine's.
  Zone() = default;
  /// `Asia/Kuala_Lumpur`, `UTC` or `+08:00`. Throws ParseError.
  explicit Zone(std::string_view name);

  Moment at(std::int64_t unix_time) const;
  Moment deadline_at(std::int64_t unix_time) const;
  /// For messages.
  std::string name() const { return id_.empty() ? "this machine's zone" : id_; }

 private:
  std::string id_;  ///< ICU's; empty for this machine's.
};

std::int64_t unix_now();
/// `2027-03-01 15:59:00`, as the database has times.
std::string utc_text(std::int64_t unix_time);

/// What to do with a time that the clocks show twice, when summer time ends.
enum class RepeatedTime : std::uint8_t { refuse, take_earlier };

/// `2027-03-01 23:59`, perhaps with seconds and with a zone of its own in place of `zone`. Throws
/// ParseError, also for a time that the clocks skip.
Moment parse_moment(std::string_view text, const Zone& zone,
                    RepeatedTime repeated = RepeatedTime::refuse);

/// Like parse_moment(), but a deadline without seconds lasts to the end of its minute.
Moment parse_deadline(std::string_view text, const Zone& zone);

/// The zone that a time was written in: the one that it names, or else this machine's. An offset
/// that this machine's zone has at that time is taken for that zone. Throws ParseError.
Zone zone_of(std::string_view time);

/// `2027-03-01 23:59 +08:00`, with seconds only if parsing the text would need them.
std::string to_string(const Moment& moment);

}  // namespace congkak::arena
