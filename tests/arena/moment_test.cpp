#include "arena/common/moment.hpp"

#include <gmock/gmock.h>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::string deadline_in_london(const std::string& text) try {
  return to_string(parse_deadline(text, Zone("Europe/London")));
} catch (const ParseError& error) {
  return error.what();
}

TEST(Deadline, LastsThroughItsMinuteUnlessItHasSeconds) {
  const Zone utc("UTC");
  EXPECT_EQ(parse_moment("1970-01-01 00:02", utc).unix_time, 120);
  EXPECT_EQ(parse_deadline("1970-01-01 00:02", utc).unix_time, 179);
  EXPECT_EQ(parse_deadline("1970-01-01 00:02:00", utc).unix_time, 120);
  EXPECT_EQ(to_string(utc.deadline_at(179)), "1970-01-01 00:02 +00:00");
  EXPECT_EQ(to_string(utc.deadline_at(120)), "1970-01-01 00:02:00 +00:00");
  EXPECT_EQ(to_string(utc.at(179)), "1970-01-01 00:02:59 +00:00");
}

TEST(Deadline, IsReadInItsOwnZoneOrElseTheContests) {
  for (const auto& [text, shown] : {std::pair{"2027-03-27 23:59", "2027-03-27 23:59 +00:00"},
                                    {"2027-03-28 02:00", "2027-03-28 02:00 +01:00"},
                                    {" 2027-7-1  9:05 ", "2027-07-01 09:05 +01:00"},
                                    {"2027-07-01T09:05:07.250Z", "2027-07-01 09:05:07 +00:00"},
                                    {"2027-07-01 09:05-0330", "2027-07-01 09:05 -03:30"},
                                    {"2027-07-01 09:05 utc +8", "2027-07-01 09:05 +08:00"},
                                    {"2027-07-01 09:05 asia/kathmandu", "2027-07-01 09:05 +05:45"},
                                    {"2027-10-31 01:30 +01:00", "2027-10-31 01:30 +01:00"}})
    EXPECT_EQ(deadline_in_london(text), shown);
}

TEST(Deadline, ThatIsUnclearIsRefused) {
  using testing::HasSubstr;
  for (const char* text :
       {"", "2027-03-01", "27-03-01 10:00", "2027-02-29 10:00", "2027-03-45 10:00",
        "2027-03-01 24:00", "2027-03-01 23:60", "2027-03-01 23:5", "2027-03-01 10:00:60"})
    EXPECT_THAT(deadline_in_london(text), HasSubstr("is not a date and time")) << text;
  for (const std::string zone : {"BST", "+25:00", "+08:75", "PM", "Europe/Nowhere"})
    EXPECT_THAT(deadline_in_london("2027-03-01 10:00 " + zone), HasSubstr("is not a time zone"));
  EXPECT_THAT(deadline_in_london("2027-03-28 01:30"), HasSubstr("does not exist in Europe/London"));
  EXPECT_THAT(deadline_in_london("2027-10-31 01:30"),
              HasSubstr("write 2027-10-31 01:30 +01:00 or 2027-10-31 01:30 +00:00"));
}

}  // namespace
}  // namespace congkak::arena
