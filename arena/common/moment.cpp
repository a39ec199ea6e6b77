#include "arena/common/moment.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <memory>
#include <optional>
#include <vector>

#include <fmt/format.h>
#include <unicode/strenum.h>
#include <unicode/timezone.h>

#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::unique_ptr<icu::TimeZone> icu_zone(const std::string& id) {
  return std::unique_ptr<icu::TimeZone>(
      icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(id)));
}

/// ICU's id for `utc`, `z`, `+08:00`, `-0500` or `utc+8`, if the text is one of those.
std::optional<std::string> id_of_offset(std::string text) {
  constexpr int kLargestOffsetMs = 15 * 3'600'000;
  std::erase(text, ' ');
  if (text == "z" || text == "utc" || text == "gmt") return "UTC";
  if (text.starts_with("utc") || text.starts_with("gmt")) text.erase(0, 3);
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  const auto zone = icu_zone("GMT" + text);
  if (*zone == icu::TimeZone::getUnknown() || std::abs(zone->getRawOffset()) >= kLargestOffsetMs)
    return std::nullopt;
  return "GMT" + text;
}

/// Only names such as `Europe/London`. Abbreviations mislead: to ICU, BST is Bangladesh's time.
std::vector<std::string> zone_names() {
  UErrorCode error = U_ZERO_ERROR;
  const std::unique_ptr<icu::StringEnumeration> ids(
      icu::TimeZone::createTimeZoneIDEnumeration(UCAL_ZONE_TYPE_ANY, nullptr, nullptr, error));
  std::vector<std::string> names;
  while (const char* id = ids->next(nullptr, error)) {
    if (std::string_view(id).find('/') != std::string_view::npos) names.emplace_back(id);
  }
  return names;
}

/// A time as it was written.
struct WrittenTime {
  std::int64_t on_the_clock = 0;  ///< Its Unix time, if it were in UTC.
  bool has_seconds = false;
  std::string zone;
};

WrittenTime read_time(std::string_view text) {
  const std::string written(trim(text));
  std::tm parts{};
  std::string_view rest = written;
  const auto take = [&](const char* format) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it ends where `written` does
    const char* end = ::strptime(rest.data(), format, &parts);
    if (end != nullptr) rest = end;
    return end != nullptr;
  };
  const bool has_time = take("%Y-%m-%d") && rest.find_first_of(" \tTt") == 0 &&
                        (take("T%H:%M") || take("t%H:%M") || take(" %H:%M"));
  const bool has_seconds = has_time && take(":%S");
  // strptime() would take 23:5, and the first digit of 23:60.
  const bool has_two_digits = has_time && written[written.size() - rest.size() - 3] == ':';
  if (has_seconds && rest.starts_with('.'))
    rest.remove_prefix(std::min(rest.find_first_not_of("0123456789", 1), rest.size()));
  const std::tm given = parts;
  // This carries what is too large into the next field, so that 30 February becomes 2 March.
  const std::int64_t on_the_clock = ::timegm(&parts);
  if (!has_two_digits || given.tm_year < 0 || parts.tm_mday != given.tm_mday ||
      parts.tm_sec != given.tm_sec)
    throw ParseError(in_quotes(text) + " is not a date and time such as 2027-03-01 23:59");
  return {on_the_clock, has_seconds, std::string(trim(rest))};
}

Moment moment_of(const WrittenTime& written, const Zone& usual, RepeatedTime repeated) {
  constexpr std::int64_t kSecondsInADay = 86'400;
  const Zone zone = written.zone.empty() ? usual : Zone(written.zone);
  // Near a change of the clocks, the offset from before it may apply, or the one from after it.
  std::vector<Moment> readings;
  for (const std::int64_t shift : {-kSecondsInADay, kSecondsInADay}) {
    const int offset = zone.at(written.on_the_clock + shift).minutes_east;
    const Moment reading = zone.at(written.on_the_clock - std::int64_t{60} * offset);
    if (reading.minutes_east == offset) readings.push_back(reading);
  }
  const std::string shown = utc_text(written.on_the_clock).substr(0, 16);
  if (readings.empty())
    throw ParseError(fmt::format("{} does not exist in {}, as the clocks go forward past it", shown,
                                 zone.name()));
  if (readings.front().unix_time != readings.back().unix_time && repeated == RepeatedTime::refuse)
    throw ParseError(fmt::format("{} comes twice in {}, as the clocks go back; write {} or {}",
                                 shown, zone.name(), to_string(readings.front()),
                                 to_string(readings.back())));
  return readings.front();
}

}  // namespace

Zone::Zone(std::string_view name) {
  const std::string wanted = lowercase(trim(name));
  if (auto offset = id_of_offset(wanted)) {
    id_ = std::move(*offset);
    return;
  }
  const std::vector<std::string> names = zone_names();
  const auto found = std::ranges::find(names, wanted, lowercase);
  if (found == names.end())
    throw ParseError(in_quotes(name) + " is not a time zone such as Asia/Kuala_Lumpur or +08:00" +
                     did_you_mean(std::string(name), names));
  id_ = *found;
}

Moment Zone::at(std::int64_t unix_time) const {
  if (id_.empty()) {
    // The C library knows every form of $TZ, and ICU only names.
    const std::time_t seconds = unix_time;
    std::tm local{};
    ::localtime_r(&seconds, &local);
    return {unix_time, static_cast<int>(local.tm_gmtoff / 60)};
  }
  std::int32_t standard_ms = 0, summer_ms = 0;
  UErrorCode error = U_ZERO_ERROR;
  icu_zone(id_)->getOffset(1000 * static_cast<UDate>(unix_time), 0, standard_ms, summer_ms, error);
  return {unix_time, (standard_ms + summer_ms) / 60'000};
}

Moment Zone::deadline_at(std::int64_t unix_time) const {
  return {unix_time, at(unix_time).minutes_east, true};
}

std::int64_t unix_now() { return std::time(nullptr); }

Moment parse_moment(std::string_view text, const Zone& zone, RepeatedTime repeated) {
  return moment_of(read_time(text), zone, repeated);
}

Moment parse_deadline(std::string_view text, const Zone& zone) {
  const WrittenTime written = read_time(text);
  const Moment start = moment_of(written, zone, RepeatedTime::refuse);
  return {start.unix_time + (written.has_seconds ? 0 : 59), start.minutes_east, true};
}

Zone zone_of(std::string_view time) {
  const std::string name = read_time(time).zone;
  if (name.empty()) return {};
  const Moment moment = parse_moment(time, {});
  const bool is_offset = name.find('/') == std::string::npos;
  return is_offset && Zone().at(moment.unix_time).minutes_east == moment.minutes_east ? Zone()
                                                                                      : Zone(name);
}

std::string utc_text(std::int64_t unix_time) {
  const std::time_t seconds = unix_time;
  std::tm time{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S", ::gmtime_r(&seconds, &time));
  return text.data();
}

std::string to_string(const Moment& moment) {
  std::string text = utc_text(moment.unix_time + 60 * moment.minutes_east);
  if (text.ends_with(moment.is_deadline ? ":59" : ":00")) text.resize(text.size() - 3);
  const int minutes = std::abs(moment.minutes_east);
  return fmt::format("{} {}{:02}:{:02}", text, moment.minutes_east < 0 ? '-' : '+', minutes / 60,
                     minutes % 60);
}

}  // namespace congkak::arena
