// How versions come and go on a ladder, and what that costs the bots that are on it.
#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

class Joining : public HostedCup {
 protected:
  void set_ladder_games(int games) {
    folder().write("cup.yaml",
                   kSettings + std::string("concurrency: 1\nladder: {games: ") +
                       std::to_string(games) +
                       "}\nreferences: [{name: bronze, command: congkak-bot-greedy}]\n");
  }

  /// Until the team's own table has a rating from so many games for its version on the ladder.
  void await_rating(const std::string& token, int version, int games) const {
    EXPECT_TRUE(eventually([&] {
      const Json team = got(token, "GET /api/team");
      return std::ranges::any_of(team["versions"], [&](const Json& one) {
        return one["version"] == version && one["current"] == true && one["elo"].is_number() &&
               one["games"] >= games;
      });
    })) << host->err();
  }

  std::string troubles() const { return got(organiser, "GET /api/organiser")["troubles"].dump(); }
};

TEST_F(Joining, TakesNewAndOldVersionsWhileTheOthersPlayOnInTheSameProcess) {
  prepare();
  set_ladder_games(100'000);
  start_host();
  upload(blue, in_python("{__import__('os').getpid()}"));
  await_rating(blue, 1, 2);
  upload(red, in_python("first"));
  await_rating(red, 1, 2);
  upload(red, in_python("second"));
  await_rating(red, 2, 2);
  upload(red, in_python("first"));
  await_rating(red, 1, got(red, "GET /api/team")["versions"][1]["games"].get<int>() + 4);
  EXPECT_EQ(got("", "GET /api/tournaments")[0]["state"], "running");
  EXPECT_EQ(by("bot", got("", "GET /api/standings")).at("Red")["version"], 1);
  EXPECT_EQ(troubles(), "[]");
  EXPECT_EQ(sql("SELECT count(DISTINCT value) FROM game_log, json_each(infos) WHERE value GLOB "
                "'code=[0-9]*'"),
            "1");
}

TEST_F(Joining, ReadsABotsFilesOnlyWhenItPlaysAndGoesOnWithoutADamagedOne) {
  prepare();
  set_ladder_games(2);
  start_host();
  upload(blue, in_python("blue"));
  await_rating(blue, 1, 2);
  const std::string copy =
      "results/arena.db-submissions/" +
      sql("SELECT folder FROM version JOIN bots ON version_id = id WHERE bot = 'Blue'") + "/bot.py";
  std::filesystem::permissions(folder() / copy, std::filesystem::perms::owner_write,
                               std::filesystem::perm_options::add);
  folder().write(copy, "damaged");
  // Two games against the reference are all that Red is owed.
  upload(red, in_python("red"));
  await_rating(red, 1, 2);
  EXPECT_EQ(troubles(), "[]");

  set_ladder_games(8);
  await_rating(red, 1, 8);
  EXPECT_TRUE(eventually([&] {
    return troubles().find("goes on without 'Blue'") != std::string::npos;
  })) << troubles();
  folder().write(copy, in_python("blue"));
  await_ladder(blue, 1);
  EXPECT_TRUE(eventually([&] { return troubles() == "[]"; })) << troubles();
  EXPECT_EQ(sql("SELECT count(*) FROM faults"), "0");
  ok({"verify"});
}

TEST_F(Joining, IsRefusedOnceTheContestHasItsMostVersionsOrTeams) {
  open();
  const auto add = [&](int rows, const std::string& insert) {
    folder().write("add.sql",
                   ".timeout 10000\nWITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n "
                   "WHERE i < " +
                       std::to_string(rows) + ") " + insert + ";\n");
    ASSERT_EQ(shell("sqlite3 -bail results/arena.db < add.sql").status, 0);
  };
  add(50'000, R"sql(
      INSERT INTO version (bot_id, number, hash, command, env)
      SELECT bot_id, i, i, '', '' FROM n, team WHERE name = 'Red')sql");
  const Page upload = ask(blue, "POST /api/submissions?file=bot.py", in_python());
  EXPECT_EQ(upload.status, 403);
  EXPECT_THAT(upload.body, HasSubstr("50,000 versions"));

  add(4998,
      "INSERT INTO team (contest_id, name, bot_id) SELECT contest_id, i, bot_id FROM n, team WHERE "
      "name = 'Red'");
  EXPECT_THAT(ask("", "POST /api/teams?name=Late", "rumah").body, HasSubstr("at most 5,000 teams"));
}

}  // namespace
}  // namespace congkak::test
