// Renaming and erasing teams, in a contest that has been played.

#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

/// Four teams, whose names sort as they are listed.
class Renaming : public HostedCup {
 protected:
  static constexpr const char* kRoster =
      "team,name,id\nBlue,Aminah Yusof,s1000001\nKancil,\"Kumar, Bala\",s1000002\n"
      "Kancil,Chong Wei,s1000003\nRed,Devi Nair,s1000004\nWhite,Faiz Omar,s1000005\n";

  void SetUp() override {
    folder().write("teams.csv", kRoster);
    folder().write("cup.yaml",
                   std::string(kSettings) +
                       "join_code: rumah\nladder: {games: 8}\nteams: teams.csv\ntranscripts: logs\n"
                       "references: [{name: bronze, command: congkak-bot-greedy}]\n"
                       "stages:\n"
                       "  - {name: groups, format: swiss, games: 2, marks: {first: 9, last: 0}}\n"
                       "  - {name: final, format: knockout, games: 2}\n");
    const auto made = by("team", json({"teams", "invite", "--config", "cup.yaml"}));
    blue = made.at("Blue")["token"];
    kancil = made.at("Kancil")["token"];
    red = made.at("Red")["token"];
    organiser = json({"teams", "invite", "--organiser", "--config", "cup.yaml"})[0]["token"];
    start_host();
    upload(blue, in_python("of-blue"));
    upload(made.at("White")["token"], in_python("of-white"));
    for (const std::string& token : {kancil, red}) upload(token, in_python("of-both"));
  }

  void play_and_publish() const {
    ok({"run", "cup.yaml"});
    for (const char* stage : {"groups", "final"}) ok({"publish", stage, "--config", "cup.yaml"});
  }

  /// The places in both stages, as the public sees them, with `bot` called `shown`.
  std::string places(const std::string& bot, const std::string& shown) const {
    std::map<std::string, Json> all;
    for (const std::string stage : {"groups", "final"}) {
      for (const Json& row : got("", "GET /api/standings?tournament=cup/" + stage))
        all[stage + " " + (row["bot"] == bot ? shown : row["bot"].get<std::string>())] =
            row["place"];
    }
    return Json(all).dump();
  }

  std::string stage_games() const {
    return sql(
        "SELECT group_concat(id) FROM games WHERE status = 'rated' AND tournament IN "
        "('cup/groups', 'cup/final')");
  }

  /// The files that hold any of these bytes, but for the roster.
  std::string files_with(const std::string& pattern) const {
    return shell("grep -rlaiE '" + pattern + "' results logs; find results logs | grep -iE '" +
                 pattern + "'")
        .out;
  }

  std::string kancil;
};

TEST_F(Renaming, ATeamKeepsItsTokenVersionsAndGamesWhicheverChangesFirst) {
  play_and_publish();
  const std::string games = stage_games(), before = places("Kancil", "it");
  const Words show_input{"show", sql("SELECT min(id) FROM games WHERE north = 'Kancil'"), "--input",
                         "south"};
  const std::string sent = ok(show_input);

  // The new name sorts after all the others, which must not change the key of any game.
  ok({"teams", "rename", "Kancil", "Zirafah", "--config", "cup.yaml"});
  EXPECT_EQ(got(kancil, "GET /api/team")["team"], "Zirafah");
  EXPECT_EQ(places("Zirafah", "it"), before);
  EXPECT_EQ(ok(show_input), sent);
  EXPECT_THAT(grades().at("Zirafah").dump(), HasSubstr("Chong Wei"));
  EXPECT_THAT(ok({"status", "--config", "cup.yaml"}), HasSubstr("change that in the roster"));

  shell("sed -i s/^Kancil/Arnab/ teams.csv");
  EXPECT_TRUE(eventually([&] { return ask(kancil, "GET /api/team").status == 403; }));
  EXPECT_THAT(grades().at("Arnab")["reason"].dump(), HasSubstr("missing from the roster"));
  EXPECT_THAT(ok({"status", "--config", "cup.yaml"}), HasSubstr("teams rename OLD NEW"));
  EXPECT_EQ(ask(organiser, "POST /api/organiser/rename?team=Zirafah&name=Red").status, 400);
  got(organiser, "POST /api/organiser/rename?team=Zirafah&name=Arnab");
  EXPECT_EQ(got(kancil, "GET /api/team")["versions"].size(), 1);
  play_and_publish();
  EXPECT_EQ(places("Arnab", "it"), before);
  EXPECT_EQ(stage_games(), games);
  EXPECT_EQ(grades().size(), 4);
  EXPECT_TRUE(grades().at("Arnab")["mark"].is_number());
  EXPECT_EQ(upload(kancil, in_python("newer"))["version"], 2);
  await_ladder(kancil, 2);
  ok({"verify"});
}

TEST_F(Renaming, NothingIsLeftOfAnErasedTeamButItsGames) {
  upload(kancil, "raise Exception('own-secret')\n", "chong+wei.py");
  upload(kancil,
         in_python("own-secret") +
             "    if word == 'game' and 'bronze' in line:\n        sys.exit('own-secret')\n");
  await_ladder(kancil, 2);
  challenge(kancil, "Red");
  challenge(red, "Kancil");
  ok({"announce", "Well done, BALA KUMAR and Devi Nair", "--config", "cup.yaml"});
  ok({"void", "1", "--note", "Chong Wei (s1000003) appealed", "--config", "cup.yaml"});
  ok({"teams", "rename", "Kancil", "Zirafah", "--config", "cup.yaml"});
  play_and_publish();
  const std::string games = stage_games(), before = places("Zirafah", "it");
  const Json grade = grades().at("White");
  const auto inputs = [&] {
    std::string lines;
    for (const std::string erased : {"'Zirafah', 'erased-1'", "'Blue', 'erased-2'"}) {
      const std::string game = sql("SELECT min(id) FROM games WHERE north IN (" + erased + ")");
      lines += ok({"show", game, "--input", "south"});
    }
    return lines;
  };
  const std::string sent = inputs();
  // As a worker leaves it, and a trial that is not over.
  folder().write("logs/cup%2Fgroups/Zirafah.workers.log", "own-secret");
  folder().write("results/arena.db-host/transcripts/cup%2Fchallenges%2F1/%40trial.table-1.log",
                 "own-secret");
  const std::string traces = "own-secret|Kancil|Zirafah|Bala Kumar|Chong Wei|s100000[23]";
  ASSERT_THAT(files_with(traces),
              AllOf(HasSubstr("bot.py"), HasSubstr("arena.db"), HasSubstr(".log")));

  EXPECT_EQ(shell("echo no | congkak teams erase Zirafah --config cup.yaml").status, 2);
  EXPECT_EQ(ask(kancil, "GET /api/team").status, 200);
  const Finished done = shell("echo Zirafah | congkak teams erase Zirafah --config cup.yaml");
  EXPECT_THAT(done.err, HasSubstr("Take its people off the roster"));
  EXPECT_EQ(files_with(traces), "");
  EXPECT_EQ(ask(kancil, "GET /api/team").status, 401);
  EXPECT_EQ(got("", "GET /api/contest")["notices"][0]["text"], "Well done, erased-1 and Devi Nair");

  // The roster still lists them, and Red submitted one of the same files.
  ok({"run", "cup.yaml"});
  EXPECT_EQ(places("erased-1", "it"), before);
  EXPECT_EQ(stage_games(), games);
  EXPECT_EQ(grades().at("White"), grade);
  EXPECT_EQ(grades().size(), 3);
  EXPECT_EQ(ask(red, "GET /api/versions/1").status, 200);
  EXPECT_EQ(sql("SELECT DISTINCT info FROM answers WHERE bot = 'Red'"), "code=of-both");
  EXPECT_EQ(files_with(traces), "");
  ok({"verify"});

  // The first one's games are ordered by this team's name, which must go too.
  got(organiser, "POST /api/organiser/erase?team=Blue&confirm=Blue");
  EXPECT_EQ(files_with("of-blue|Aminah|Blue"), "");
  EXPECT_EQ(inputs(), sent);
  ok({"run", "cup.yaml"});
  EXPECT_EQ(stage_games(), games);
  EXPECT_EQ(grades().at("White"), grade);

  // A stage that needs more games goes on without them.
  upload(red, in_python("newer"));
  await_ladder(red, 2);
  ok({"run", "cup.yaml"});
  EXPECT_EQ(sql("SELECT bots FROM tournaments WHERE name = 'cup/final'"), "2");
  ok({"verify"});
}

}  // namespace
}  // namespace congkak::test
