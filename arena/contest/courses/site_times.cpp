#include "arena/contest/courses/site_times.hpp"

#include <ctime>
#include <regex>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/zone_abbreviations.hpp"
#include "arena/config/source.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

/// Nobody can mend a time in a download, so the student gets the benefit of any doubt.
std::optional<std::int64_t> earliest_reading(const std::string& time, const Zone& zone) try {
  return parse_moment(time, zone, RepeatedTime::take_earlier).unix_time;
} catch (const ParseError&) {
  return std::nullopt;
}

}  // namespace

std::optional<std::int64_t> read_site_time(std::string text, const Zone& zone) {
  constexpr std::size_t kLongest = 100;
  if (text.size() > kLongest) return std::nullopt;
  if (const auto time = earliest_reading(text, zone)) return time;
  replace_all(text, "\u202F", " ");
  std::erase_if(text, [](char letter) { return letter == ',' || letter == '.'; });
  // A file's name cannot hold the colon.
  static const std::regex without_colon(R"((\d{4} +\d\d?)(\d\d))");
  text = std::regex_replace(text, without_colon, "$1:$2");
  for (const std::string date : {"%a %d %b %Y", "%a %b %d %Y", "%d %b %Y", "%b %d %Y"}) {
    for (const char* clock : {" %I:%M %p", " %H:%M"}) {
      std::tm parts{};
      const char* end = ::strptime(text.c_str(), (date + clock).c_str(), &parts);
      if (end == nullptr || *end != '\0') continue;
      return earliest_reading(
          fmt::format("{}-{:02}-{:02} {:02}:{:02}", parts.tm_year + 1900, parts.tm_mon + 1,
                      parts.tm_mday, parts.tm_hour, parts.tm_min),
          zone);
    }
  }
  return std::nullopt;
}

std::optional<std::int64_t> time_in_named_zone(const std::string& time,
                                               const std::string& abbreviation, const Zone& usual) {
  if (abbreviation.find_first_of("+-") != std::string::npos)
    return earliest_reading(time + " " + abbreviation, usual);
  const std::int64_t on_the_clock = parse_moment(time, Zone("UTC")).unix_time;
  const std::set<int> offsets = offsets_of_abbreviation(abbreviation, on_the_clock);
  for (const int offset : offsets) {
    const std::int64_t reading = on_the_clock - std::int64_t{60} * offset;
    if (offsets.size() == 1 || usual.at(reading).minutes_east == offset) return reading;
  }
  if (offsets.empty()) return std::nullopt;
  throw InputError(
      fmt::format("its time is in {}, which is the name of several zones, but not of {}; give the "
                  "course site's zone as 'zone:' in the contest's file",
                  abbreviation, usual.name()));
}

}  // namespace congkak::arena
