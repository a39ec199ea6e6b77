#include "arena/common/moment.hpp"

#include <array>
#include <chrono>
#include <ctime>
#include <regex>

#include <fmt/format.h>

#include "engine/rules/text.hpp"

namespace congkak::arena {

std::int64_t unix_now() { return std::time(nullptr); }

Moment parse_moment(std::string_view text, std::optional<int> minutes_east) {
  static const std::regex form(
      R"((\d{4})-(\d\d?)-(\d\d?)[ t]+(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? *(z|utc|gmt)? *(?:([-+])(\d\d?):?(\d\d)?)?)");
  const std::string written = lowercase(trim(text.substr(0, 100)));
  std::smatch parts;
  const auto number = [&](std::size_t part) { return parse_number(parts.str(part)).value_or(0); };
  const auto is_real = [&] {
    const std::chrono::year_month_day day(std::chrono::year(number(1)),
                                          std::chrono::month(static_cast<unsigned>(number(2))),
                                          std::chrono::day(static_cast<unsigned>(number(3))));
    return day.ok() && number(4) < 24 && number(5) < 60 && number(6) < 60 && number(9) <= 14 &&
           number(10) < 60;
  };
  if (!std::regex_match(written, parts, form) || !is_real()) {
    throw ParseError(in_quotes(text) + " is not a date and time such as 2027-03-01 23:59 +08:00");
  }
  std::tm time{.tm_sec = number(6),
               .tm_min = number(5),
               .tm_hour = number(4),
               .tm_mday = number(3),
               .tm_mon = number(2) - 1,
               .tm_year = number(1) - 1900,
               .tm_isdst = -1};
  if (parts[7].matched || parts[8].matched)
    minutes_east = (parts[8] == "-" ? -1 : 1) * (60 * number(9) + number(10));
  if (minutes_east) return {::timegm(&time) - 60 * *minutes_east, *minutes_east};
  const std::time_t local = std::mktime(&time);
  return {local, static_cast<int>(time.tm_gmtoff / 60)};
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
  if (text.ends_with(":00")) text.resize(text.size() - 3);
  const int minutes = std::abs(moment.minutes_east);
  return fmt::format("{} {}{:02}:{:02}", text, moment.minutes_east < 0 ? '-' : '+', minutes / 60,
                     minutes % 60);
}

}  // namespace congkak::arena
