#include "tests/contest/lecturer.hpp"

namespace congkak::test {
namespace {

using Deadlines = Lecturer;

TEST_F(Deadlines, SummerTimeMovesNoExtension) {
  folder().write("teams.csv", "team\nKancil\n");
  const std::string new_york = "TZ=EST5EDT,M3.2.0,M11.1.0";
  for (const auto& [machine, times] : std::vector<std::pair<std::string, std::string>>{
           {new_york, "deadline: 2097-10-05 23:59"},
           {new_york, "deadline: 2097-10-05 23:59 -04:00"},
           {"TZ=UTC-8", "deadline: 2097-10-05 23:59 America/New_York"},
           {"TZ=UTC-8", "deadline: 2097-10-05 23:59\nzone: America/New_York"}}) {
    configure("teams: teams.csv\n" + times);
    const std::string teams = machine + " congkak teams --config cup.yaml ";
    EXPECT_THAT(shell(teams).out, HasSubstr("2097-10-05 23:59 -04:00")) << times;
    shell(teams + "extend Kancil 2097-12-08 23:59");
    EXPECT_THAT(shell(teams).out, HasSubstr("2097-12-08 23:59 -05:00")) << times;
    shell(teams + "extend Kancil --undo");
  }
}

TEST_F(Deadlines, ADownloadIsOnTimeThroughTheLastMinuteInTheContestsZone) {
  configure(
      "zone: America/New_York\ndeadline: 2026-11-01 23:59\ntime: {move_ms: 60000, startup_ms: "
      "60000}\n");
  // The clocks showed Cy's time twice that night.
  for (const auto& [student, time] :
       {std::pair{"ali", "01-23-59-59"}, {"bo", "02-00-00-00"}, {"cy", "01-01-30-00"}}) {
    folder().write(std::string("download/Bot_") + student + "_attempt_2026-11-" + time + "_bot.py",
                   in_python(student));
  }
  ok({"submit", "--all", "download", "--config", "cup.yaml"});
  const auto marks = grades();
  EXPECT_EQ(marks.at("ali")["submitted"], "2026-11-01 23:59:59 -05:00");
  EXPECT_NE(marks.at("ali")["status"], "late");
  EXPECT_EQ(marks.at("bo")["status"], "late");
  EXPECT_EQ(marks.at("cy")["submitted"], "2026-11-01 01:30 -04:00");
}

}  // namespace
}  // namespace congkak::test
