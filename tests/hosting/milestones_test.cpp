#include "arena/common/moment.hpp"
#include "arena/store/database.hpp"
#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

class Milestones : public HostedCup {
 protected:
  static std::string in_seconds(std::int64_t seconds) {
    return arena::utc_text(arena::unix_now() + seconds).replace(10, 1, "T") + "Z";
  }
  Json stage(int index) const { return got(organiser, "GET /api/organiser")["stages"][index]; }
  bool becomes(int index, const std::string& state) const {
    return eventually([&] { return stage(index)["state"] == state; });
  }
  void hand_in(const std::string& team, std::int64_t seconds) const {
    ok({"submit", folder().write("bot.py", in_python()), "--name", team, "--at",
        in_seconds(seconds), "--config", "cup.yaml"});
  }
  Json extend(const std::string& more, std::int64_t seconds) const {
    return got(organiser,
               "POST /api/organiser/extend?past=1&" + more + "&time=" + in_seconds(seconds));
  }
};

TEST_F(Milestones, TheHostPlaysEachTeamWhenItIsDueAndShowsItOnlyItsOwnPublishedMarks) {
  prepare(
      "deadline: 2900-01-01 12:00\nstages:\n  - {name: week2, format: gauntlet, games: 2, "
      "deadline: " +
      in_seconds(-100) + ", marks: {bronze: 5}}\n  - {name: last, marks: {first: 2, last: 1}}\n");
  hand_in("Blue", -200);
  ok({"teams", "extend", "Red", "2900-01-01 12:00", "--stage", "week2", "--config", "cup.yaml"});
  start_host();
  upload(red, in_python());
  ASSERT_TRUE(becomes(0, "finished")) << host->err();
  EXPECT_EQ(stage(1)["state"], "waiting");
  const std::string played =
      "SELECT DISTINCT south FROM games WHERE tournament = 'cup/week2' AND "
      "north = 'bronze' ORDER BY 1";
  EXPECT_EQ(sql(played), "Blue");
  EXPECT_EQ(got(blue, "GET /api/team")["marks"], Json::object());
  EXPECT_EQ(got("", "GET /api/contest")["milestones"][0]["name"], "week2");

  got(organiser, "POST /api/organiser/publish?stage=week2");
  const Json page = got(blue, "GET /api/team");
  ASSERT_TRUE(page["marks"]["week2"].is_number()) << page;
  EXPECT_EQ(page["marks"], Json({{"week2", grades()["Blue"]["marks"]["week2"]}}));
  EXPECT_TRUE(page["mark"].is_null());
  EXPECT_TRUE(got(red, "GET /api/team")["marks"].at("week2").is_null());
  EXPECT_EQ(ask(red, "GET /api/team?team=Blue").status, 404);

  EXPECT_THAT(extend("team=Red&stage=week2", 1)["note"].dump(), HasSubstr("hidden"));
  ASSERT_TRUE(eventually([&] { return sql(played) == "Blue\nRed"; })) << host->err();
  EXPECT_EQ(ask("", "GET /api/standings?tournament=cup/week2").status, 404);
  EXPECT_EQ(got(blue, "GET /api/team")["results"], Json::array());
}

TEST_F(Milestones, InTheLateDaysATeamCanSendAndChooseOnlyLateWork) {
  const auto with_deadline = [](std::int64_t seconds) {
    return "late: {days: 1, penalty: 10}\ngames: 2\ndeadline: " + in_seconds(seconds) + "\n";
  };
  prepare(with_deadline(-100));
  ok({"submit", folder().write("old.py", in_python("old")), "--name", "Blue", "--at",
      in_seconds(-300), "--config", "cup.yaml"});
  hand_in("Blue", -200);
  start_host();
  EXPECT_EQ(upload(blue, in_python("late"))["version"], 3);
  EXPECT_EQ(upload(red, in_python())["version"], 1);
  EXPECT_EQ(got(red, "GET /api/team")["late_version"], 1);
  EXPECT_TRUE(got(blue, "GET /api/team")["late_version"].is_null());
  EXPECT_EQ(ask(blue, "POST /api/final?version=1").status, 403);
  got(blue, "POST /api/final?version=3");
  EXPECT_TRUE(eventually([&] {
    return sql("SELECT bot || version FROM entries WHERE tournament = 'cup/grading' AND status = "
               "'rated' ORDER BY 1") == "Blue3\nRed1\nbronze1";
  })) << host->err();
  got(blue, "POST /api/final");
  EXPECT_EQ(grades()["Blue"]["version"], 2);

  host->signal(SIGKILL);
  host->wait();
  configure(kSettings + std::string(kHosting) + with_deadline(-86'500));
  start_host();
  EXPECT_THAT(ask(red, "POST /api/submissions?file=bot.py", in_python()).body,
              HasSubstr("late days ended"));
  EXPECT_EQ(ask(red, "POST /api/final?version=1").status, 403);
}

TEST_F(Milestones, ARunChecksTheUploadThatAKilledHostLeftAndNoMarkIsGivenUntilThen) {
  open("stages: [{name: grading, format: gauntlet, games: 2, marks: {bronze: 5}}]\n");
  // The first keeps the checker busy. It is refused unread after too many kills.
  got(blue, "POST /api/submissions?file=bot.py", "import time\ntime.sleep(100)\n");
  got(red, "POST /api/submissions?file=bot.py", in_python());
  host->signal(SIGKILL);
  host->wait();
  host.reset();
  arena::Database::open_to_write(database())->execute("UPDATE upload SET tries = 10 WHERE id = 1");
  const Json waiting = grades()["Red"];
  EXPECT_TRUE(waiting["mark"].is_null());
  EXPECT_THAT(waiting["reason"].dump(), HasSubstr("not been checked"));
  ok({"run", "cup.yaml"});
  const Json played = grades()["Red"];
  EXPECT_EQ(played["status"], "played");
  EXPECT_TRUE(played["mark"].is_number());
}

TEST_F(Milestones, WhatIsDeletedBesideTheHostIsPlayedAgain) {
  prepare("deadline: " + in_seconds(-100) + "\nstages: [{name: final, games: 2}]\n");
  for (const std::string team : {"Blue", "Red"}) hand_in(team, -200);
  start_host();
  for (const std::string name : {"cup/ladder", "cup/final"}) {
    const auto is_played = [&] {
      return sql("SELECT count(finished) FROM tournaments WHERE name = '" + name + "'") == "1";
    };
    ASSERT_TRUE(eventually(is_played)) << host->err();
    // The host holds a tournament's lock for a moment after its last game.
    ASSERT_TRUE(eventually([&] { return congkak({"delete", name, "--yes"}).status == 0; }));
    EXPECT_TRUE(eventually(is_played)) << host->err();
  }
}

}  // namespace
}  // namespace congkak::test
