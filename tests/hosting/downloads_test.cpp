#include <regex>

#include "tests/hosting/hosted_cup.hpp"
#include "tests/support/skip.hpp"

namespace congkak::test {
namespace {

/// It plays by the game's seed, and crashes on its 25th request of a game. It does so only under
/// the ladder's rules, so that it passes the check.
constexpr const char* kCrashingBot = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int asked, on_ladder, *volatile nowhere;
static void remember_request(void) {
  if (++asked == 25 && on_ladder) *nowhere = 1;
}
int main(void) {
  for (char line[9999]; fgets(line, sizeof line, stdin); fflush(stdout)) {
    if (!strncmp(line, "congkak", 7)) puts("ready");
    if (!strncmp(line, "game ", 5)) {
      asked = 0;
      on_ladder = strstr(line, "holes=9 seeds=11") != NULL;
      srand(atoi(strstr(line, " seed=") + 6));
    }
    if (strncmp(line, "go ", 3)) continue;
    remember_request();
    int id = atoi(strstr(line, " id=") + 4);
    char *legal = strstr(line, " legal=") + 7;
    int hole = legal[2 * (rand() % ((strcspn(legal, " ") + 1) / 2))] - '0';
    printf("info id=%d code=blue-secret\nmove id=%d hole=%d\n", id, id, hole);
  }
})";

class Downloads : public HostedCup {
 protected:
  void download(const std::string& token, const std::string& route, const std::string& file) const {
    const Page page = ask(token, "GET /api/team/" + route);
    EXPECT_EQ(page.status, 200) << page.body;
    folder().write(file, page.body);
  }
  std::string sql_in(const std::string& file, const std::string& query) const {
    const std::string rows = ok({"sql", query, "--db", file, "--format", "csv"});
    return rows.substr(rows.find('\n') + 1, rows.size() - rows.find('\n') - 2);
  }

  /// The commands of the manual's section on crashes, for this game and step.
  static std::string manuals_commands(const std::string& game, const std::string& step) {
    const std::string page = contents(source_file("docs/improving.md"));
    const auto start = page.find("```sh\n", page.find("## Reproduce a crash")) + 6;
    const std::string commands = page.substr(start, page.find("```", start) - start);
    return std::regex_replace(std::regex_replace(commands, std::regex("\\b812\\b"), game),
                              std::regex("\\b57\\b"), step);
  }
};

TEST_F(Downloads, ReproduceACrashUnderGdbByTheManualsCommands) {
  if (shell("gdb --version").status != 0) SKIP_FOR_LACK_OF("gdb");
  prepare();
  folder().write("cup.yaml",
                 "name: cup\nrules: holes=9,seeds=11\nopenings: {random: 2}\nscoring: seeds\nseed: "
                 "a-long-seed-for-the-same-games\n"
                 "time: {clock_ms: 600000, increment_ms: 7, startup_ms: 60000}\n"
                 "limits: {memory_mb: 900}\n" +
                     std::string(kHosting));
  start_host();
  ASSERT_EQ(upload(blue, kCrashingBot, "bot.c")["state"], "accepted");
  await_ladder(blue, 1);
  download(blue, "games.db", "home/games.db");
  download(blue, "settings.yaml", "home/settings.yaml");
  folder().write("home/mybot/bot.c", kCrashingBot);
  folder().write("home/mybot/bot.yaml", "build: cc -g bot.c -o bot\ncommand: ./bot\n");

  const std::string game = sql("SELECT min(game) FROM faults WHERE bot = 'Blue' AND signal = 11");
  const std::string step = sql(
      "SELECT length(moves) - length(replace(moves, ' ', '')) + 2 FROM games WHERE id = " + game);
  const Finished done = shell("set -e; cd home\n" + manuals_commands(game, step));
  EXPECT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.out, AllOf(HasSubstr("had a fault (crash)"), Not(HasSubstr("another hole")),
                              HasSubstr("received signal SIGSEGV"),
                              HasSubstr("remember_request () at bot.c:6")));
  EXPECT_EQ(shell("grep -c '^go ' home/input.txt").out, "25\n");

  ok({"match", "home/mybot", "congkak-bot-greedy", "--settings", "home/settings.yaml", "--games",
      "2", "--name", "again", "--db", "again.db"});
  const std::string conditions = "SELECT rules, time, scoring, openings FROM tournaments";
  EXPECT_EQ(sql_in("again.db", conditions), sql(conditions));
  EXPECT_THAT(contents(folder() / "home/settings.yaml"), HasSubstr("memory_mb: 900"));
}

TEST_F(Downloads, HoldOnlyWhatTheTeamMaySeeAndSuitEveryReadingCommand) {
  const Words students{"Aminah", "Bala Kumar", "Chong Wei"};
  folder().write("class.csv", "name,id\nAminah,1\nBala Kumar,2\nChong Wei,3\n");
  folder().write("openings.txt", "1+2\n");
  folder().write("cup.yaml", R"(name: cup
rules: holes=4,seeds=3
seed: the-seed-that-no-team-may-ever-see
time: {move_ms: 60000, startup_ms: 60000}
openings: openings.txt
teams: class.csv
deadline: 2001-01-01 00:00 +08:00
stages: [{name: shown, format: swiss, games: 2}, {name: hidden-final, games: 2}]
)" + std::string(kHosting));
  const auto made = by("team", json({"teams", "invite", "--config", "cup.yaml"}));
  blue = made.at("Aminah")["token"];
  red = made.at("Bala Kumar")["token"];
  organiser = json({"teams", "invite", "--organiser", "--config", "cup.yaml"})[0]["token"];
  for (const std::string& team : students)
    ok({"teams", "extend", team, "2999-01-01 00:00", "--config", "cup.yaml"});
  start_host();
  got(blue, "POST /api/alias?alias=Blue");
  got(red, "POST /api/alias?alias=Red");
  EXPECT_THAT(ask(blue, "GET /api/team/settings.yaml").body, Not(HasSubstr("1+2")));
  // Red passes the check, but has a fault with output in every other game.
  upload(red,
         in_python("red-secret") +
             "    if line.startswith('game') and not {'seed=8812', 'seed=2147483647'} & "
             "{*line.split()}:\n"
             "        sys.exit('red-secret')\n",
         "redsfile.py");
  upload(made.at("Chong Wei")["token"], in_python("third-secret"));
  upload(blue, in_python("blue-secret"));
  await_ladder(blue, 1);
  challenge(blue, "Red");
  challenge(red, "Blue");
  for (const auto& [token, code] : {std::pair{blue, "own-trial"}, {red, "other-trial"}}) {
    const Json trial =
        got(token, "POST /api/challenges?opponent=bronze&file=bot.py", in_python(code));
    awaited(token, "/api/challenges/" + trial["id"].dump(), {"done"});
  }
  for (const std::string& team : students)
    ok({"teams", "extend", team, shell("TZ=UTC-8 date '+%F %T +08:00' | tr -d '\\n'").out, "--past",
        "--config", "cup.yaml"});
  ASSERT_TRUE(eventually([&] {
    return got(organiser, "GET /api/organiser")["stages"][1]["state"] == "finished";
  })) << host->err();
  ok({"publish", "shown", "--config", "cup.yaml"});

  download(blue, "games.db", "games.db");
  const std::string bytes = contents(folder() / "games.db");
  EXPECT_NE(bytes.find("blue-secret"), std::string::npos);
  EXPECT_NE(bytes.find("own-trial"), std::string::npos);
  EXPECT_NE(sql("SELECT count(*) FROM faults WHERE output GLOB '*red-secret*'"), "0");
  for (const std::string& secret :
       Words{"the-seed", "red-secret", "third-secret", "other-trial", "redsfile",
             "congkak-bot-greedy", "Aminah", "Bala", "Chong", "hidden-final", "challenges/2",
             "rumah", folder().path(), blue})
    EXPECT_EQ(bytes.find(secret), std::string::npos) << secret;
  const std::string ids = "SELECT group_concat(id, ' ') FROM (SELECT id FROM games ";
  EXPECT_EQ(sql_in("games.db", ids + "ORDER BY id)"),
            sql(ids + "WHERE 'Aminah' IN (south, north) AND tournament IN "
                      "('cup/ladder', 'cup/shown', 'cup/challenges/1') "
                      "OR tournament = 'cup/challenges/3' ORDER BY id)"));
  // Red comes after Blue on the roster, and its own download must not tell that.
  download(red, "games.db", "red.db");
  EXPECT_EQ(
      sql_in("red.db",
             "SELECT max(position) FROM entry JOIN bots USING (version_id) WHERE bot = 'Red'"),
      "0");
  EXPECT_EQ(sql_in("games.db", "SELECT count(*) FROM game_seed"),
            sql_in("games.db", "SELECT count(*) FROM games"));

  const std::string game = sql(
      "SELECT max(id) FROM games WHERE 'Aminah' IN (south, north) AND 'bronze' IN (south, north)");
  EXPECT_EQ(ok({"show", game, "--input", "Blue", "--db", "games.db"}),
            ok({"show", game, "--input", "Aminah"}));
  EXPECT_EQ(congkak({"show", game, "--input", "bronze", "--db", "games.db"}).status, 2);
  for (Words command : std::vector<Words>{{"verify"},
                                          {"tournaments"},
                                          {"bots"},
                                          {"standings"},
                                          {"standings", "--all"},
                                          {"standings", "--tournament", "cup/shown"},
                                          {"show", game},
                                          {"h2h", "Blue", "Red"},
                                          {"history", "Blue"},
                                          {"positions"},
                                          {"report", "site"}}) {
    command.insert(command.end(), {"--db", "games.db"});
    const Finished done = congkak(command);
    EXPECT_EQ(done.status, 0) << command[0] << ": " << done.out << done.err;
  }

  download(organiser, "games.db?team=Aminah&before=" + game, "older.db");
  EXPECT_EQ(sql_in("older.db", ids + "ORDER BY id)"),
            sql_in("games.db", ids + "WHERE id < " + game + " ORDER BY id)"));
  EXPECT_THAT(ask(blue, "GET /api/team/settings.yaml").body,
              AllOf(HasSubstr("openings:\n  - 1+2"), Not(HasSubstr("the-seed"))));
}

}  // namespace
}  // namespace congkak::test
