// A running host follows edits of its files, and says what holds it up.

#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

class Edits : public HostedCup {
 protected:
  /// `script` is for sed.
  void edit(const std::string& script) const {
    ASSERT_EQ(shell("sed -i '" + script + "' cup.yaml").status, 0);
  }

  /// As `congkak status` tells them, from another process.
  std::string troubles() const {
    return json({"status", "--config", "cup.yaml"})["troubles"].dump();
  }

  bool comes_to_show(const std::string& field, const std::string& text) const {
    return eventually(
        [&] { return got("", "GET /api/contest")[field].dump().find(text) != std::string::npos; });
  }

  bool comes_to_play(const std::string& bot, const std::string& tournament) const {
    return eventually([&] {
      return sql("SELECT count(*) FROM games WHERE '" + bot +
                 "' IN (south, north) AND tournament = '" + tournament + "'") != "0";
    });
  }
};

TEST_F(Edits, NewTeamsReferencesDeadlinesLimitsAndTextsNeedNoRestart) {
  folder().write("teams.csv", "team,members\nBlue,\nRed,\n");
  folder().write("about.md", "Old words");
  prepare("teams: teams.csv\nabout: about.md\nuploads: {max_mb: 1}\n");
  edit("/join_code/d");
  start_host();
  folder().write("teams.csv", "team,members\nBlue,\nGreen,\n");
  const std::string green = json({"teams", "invite", "Green", "--config", "cup.yaml"})[0]["token"];
  ASSERT_TRUE(eventually([&] { return ask(green, "GET /api/team").status == 200; }));
  EXPECT_EQ(ask(red, "POST /api/submissions?file=bot.py", in_python()).status, 403);
  upload(green, in_python());
  await_ladder(green, 1);

  folder().write("about.md", "New words");
  EXPECT_TRUE(comes_to_show("about", "New words"));
  edit("s/max_mb: 1/max_mb: 2/; s/greedy}/greedy}, {name: silver, command: congkak-bot-random}/");
  EXPECT_TRUE(comes_to_play("silver", "cup/ladder")) << host->err();
  EXPECT_EQ(ask(blue, "POST /api/submissions?file=bot.py", std::string(1'100'000, '#')).status,
            202);
  edit("$a deadline: 2001-01-01 00:00 +08:00");
  EXPECT_TRUE(comes_to_show("deadline", "2001"));
  EXPECT_EQ(ask(blue, "POST /api/submissions?file=bot.py", in_python()).status, 403);
}

TEST_F(Edits, ABadOneChangesNothingAndIsShownUntilItIsMended) {
  open("uploads: {per_day: 7}\n");
  const auto page_comes_to_say = [&](const std::string& text) {
    return eventually([&] {
      return got(organiser, "GET /api/organiser")["troubles"].dump().find(text) !=
             std::string::npos;
    });
  };
  edit("s/per_day: 7/per_day: 8/; s/greedy}/random}, {name: silver, command: no-such-program}/");
  EXPECT_TRUE(page_comes_to_say("no-such-program"));
  EXPECT_THAT(troubles(), HasSubstr("no-such-program"));
  EXPECT_EQ(got("", "GET /api/contest")["uploads_per_day"], 7);
  EXPECT_EQ(sql("SELECT written FROM reference"), "congkak-bot-greedy");

  edit("s/no-such-program/congkak-bot-greedy/; s/per_day/per_dya/");
  EXPECT_TRUE(page_comes_to_say("per_dya"));
  EXPECT_THAT(congkak({"status", "--config", "cup.yaml"}).err, HasSubstr("per_dya"));

  edit("s/per_dya/per_day/");
  EXPECT_TRUE(comes_to_show("uploads_per_day", "8"));
  EXPECT_TRUE(eventually([&] { return troubles() == "[]"; }));
}

TEST_F(Edits, AnotherTimeStartsTheLadderAfreshAndKeepsItsGames) {
  open();
  upload(blue, in_python());
  await_ladder(blue, 1);
  const std::string games = sql("SELECT games FROM tournaments");
  edit("s/move_ms: 60000/move_ms: 50000/");
  EXPECT_TRUE(eventually([&] {
    return sql("SELECT count(*) FROM tournaments WHERE name = 'cup/ladder' AND time LIKE '%50000%' "
               "AND games > 0") == "1";
  })) << host->err();
  EXPECT_EQ(sql("SELECT games FROM tournaments WHERE name != 'cup/ladder'"), games);
  EXPECT_EQ(got("", "GET /api/tournaments").size(), 1);
}

TEST_F(Edits, ADamagedCopyStopsOnlyItsOwnTeam) {
  open("deadline: 2999-01-01 00:00 +08:00\n");
  upload(blue, in_python("blue"));
  await_ladder(blue, 1);
  const std::string copy = shell("ls results/arena.db-submissions/*/bot.py | tr -d '\\n'").out;
  ASSERT_EQ(shell("mv " + copy + " lost.py").status, 0);
  upload(red, in_python("red"));
  EXPECT_TRUE(comes_to_play("Red", "cup/ladder")) << host->err();
  // The damage is found when Blue is next to play.
  EXPECT_TRUE(eventually([&] { return troubles() != "[]"; }));
  EXPECT_THAT(troubles(), AllOf(HasSubstr("'Blue'"), HasSubstr("submit the same files again")));
  EXPECT_THAT(challenge(red, "Blue")["problem"].dump(), HasSubstr("is damaged"));

  const std::string now = shell("TZ=UTC date '+%F %T' | tr -d '\\n'").out;
  edit("s/deadline: .*/deadline: " + now + " +00:00/");
  EXPECT_TRUE(comes_to_play("Red", "cup/grading")) << host->err();
  EXPECT_TRUE(eventually([&] { return troubles().find("in the stages") != std::string::npos; }));

  ASSERT_EQ(shell("mv lost.py " + copy).status, 0);
  EXPECT_TRUE(comes_to_play("Blue", "cup/final")) << host->err();
  EXPECT_TRUE(eventually([&] { return troubles() == "[]"; })) << troubles();
  EXPECT_EQ(sql("SELECT count(*) FROM faults"), "0");
}

}  // namespace
}  // namespace congkak::test
