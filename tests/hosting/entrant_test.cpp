#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

using Entrant = HostedCup;

TEST_F(Entrant, IsRatedAndKeepsTheLastGoodVersionAndEveryRating) {
  open();
  EXPECT_EQ(got("", "GET /api/standings"), Json::array());
  EXPECT_EQ(upload(blue, ask("", "GET /api/starters/bot.py").body)["version"], 1);
  await_ladder(blue, 1);

  const Json refused = upload(blue, "import sys\nprint(1 / 0)\n");
  EXPECT_EQ(refused["state"], "refused");
  EXPECT_THAT(refused.dump(),
              AllOf(HasSubstr("ZeroDivisionError"), Not(HasSubstr(folder().path()))));
  EXPECT_EQ(by("bot", got("", "GET /api/standings")).at("Blue")["version"], 1);

  EXPECT_EQ(upload(blue, in_c(), "bot.c")["version"], 2);
  await_ladder(blue, 2);
  const Json versions = got(blue, "GET /api/team")["versions"];
  EXPECT_TRUE(versions[1]["elo"].is_number());
  EXPECT_TRUE(versions[0]["final"]);
  got(blue, "POST /api/final?version=1");
  EXPECT_TRUE(got(blue, "GET /api/team")["versions"][1]["final"]);

  // The ladder gets a turn between any two challenges, and must not use it.
  const std::string of_ladder = "SELECT count(*) FROM games WHERE tournament = 'cup/ladder'";
  const int games = std::stoi(sql(of_ladder));
  challenge(blue, "bronze");
  challenge(blue, "bronze");
  EXPECT_EQ(std::stoi(sql(of_ladder)), games);
  EXPECT_LE(games, 2 * 12);
  EXPECT_TRUE(eventually([&] { return sql("SELECT count(*) FROM verdicts") != "0"; }));
}

TEST_F(Entrant, HasItsRefusedSourceKeptForTheOrganiser) {
  open();
  const std::string large = "raise Exception()\n" + std::string(1 << 20, '#');
  upload(blue, large);
  const Json refused = got(organiser, "GET /api/organiser")["refused"];
  ASSERT_EQ(refused.size(), 1U);
  EXPECT_EQ(refused[0]["team"], "Blue");
  EXPECT_TRUE(ask(organiser, "GET /api/uploads/" + refused[0]["id"].dump()).body == large);
  upload(blue, in_python());
  EXPECT_EQ(got(organiser, "GET /api/organiser")["refused"], Json::array());
}

TEST_F(Entrant, IsInABackupMadeAsTheManualSays) {
  open();
  upload(blue, in_python());
  const std::string manual = contents(source_file("docs/going-public.md"));
  const std::size_t first = manual.find("sqlite3 results");
  const Finished done =
      shell("set -e; mkdir backup\n" + manual.substr(first, manual.find("```", first) - first));
  EXPECT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(ok({"bots", "--db", "backup/arena.db"}), HasSubstr("Blue"));
}

TEST_F(Entrant, CanSendBackAStarterOrADownloadedVersion) {
  open();
  EXPECT_EQ(upload(blue, ask("", "GET /api/starters/python.zip").body, "python.zip")["version"], 1);
  EXPECT_EQ(upload(red, ask(blue, "GET /api/versions/1").body, "version-1.zip")["state"],
            "accepted");
}

TEST_F(Entrant, ChallengesUnratedAndGetsOnlyItsOwnTranscript) {
  open();
  EXPECT_EQ(ask(blue, "POST /api/challenges?opponent=bronze").status, 400);
  upload(red, in_python("red-secret"));
  upload(blue, "import sys\nprint('said aside', file=sys.stderr)\n" + in_python());
  await_ladder(blue, 1);
  const Json before = got("", "GET /api/standings");
  for (const char* opponent : {"bronze", "Red"}) {
    const Json done = challenge(blue, opponent);
    EXPECT_EQ(done["games"].size(), 2U);
    EXPECT_THAT(done["transcript"].dump(),
                AllOf(HasSubstr("said aside"), HasSubstr("hole="), Not(HasSubstr("red-secret"))));
  }
  EXPECT_EQ(got("", "GET /api/standings"), before);
  EXPECT_THAT(ok({"history", "Blue"}), Not(HasSubstr("challenges")));
  EXPECT_EQ(ask(blue, "POST /api/challenges?opponent=nobody").status, 404);
  EXPECT_EQ(ask(blue, "POST /api/challenges?opponent=Red&games=22").status, 400);
}

TEST_F(Entrant, JoinsWithTheCodeUnderANameOfItsOwn) {
  open();
  EXPECT_EQ(ask("", "POST /api/teams?name=Green", "guess").status, 401);
  for (const char* name : {"bronze", "BLUE", "Bl%C3%BAe", "organiser", "a%0Ab", "%20"})
    EXPECT_EQ(ask("", std::string("POST /api/teams?name=") + name, "rumah").status, 400) << name;
  const Page joined = ask("", "POST /api/teams?name=Green", "rumah");
  EXPECT_THAT(joined.head, AllOf(HasSubstr("HttpOnly"), HasSubstr("SameSite=")));
  const std::string token = Json::parse(joined.body)["token"];
  EXPECT_EQ(got(token, "GET /api/team")["team"], "Green");
  EXPECT_EQ(shell("grep -r " + token + " .").status, 1);
}

TEST_F(Entrant, MeetsEachLimitAtItsEdge) {
  open("uploads: {per_day: 2, max_mb: 1}\nchallenges: {per_hour: 1}\n");
  std::string largest = in_python();
  largest.resize(1 << 20, '#');
  EXPECT_EQ(ask(blue, "POST /api/submissions?file=bot.py", largest + "#").status, 413);
  for (const char* file : {"..%2Fbot.py", "a%2Fbot.py", "%1Bbot.py", ""})
    EXPECT_EQ(ask(blue, std::string("POST /api/submissions?file=") + file, "x").status, 400)
        << file;
  EXPECT_EQ(ask(blue, "POST /api/submissions?file=bot.py").status, 400);
  EXPECT_EQ(upload(blue, largest)["state"], "accepted");
  upload(blue, in_python());
  challenge(blue, "bronze");
  for (const Page& page : {ask(blue, "POST /api/submissions?file=bot.py", "x"),
                           ask(blue, "POST /api/challenges?opponent=bronze")}) {
    EXPECT_EQ(page.status, 429);
    EXPECT_THAT(page.head, HasSubstr("Retry-After: "));
  }
}

TEST_F(Entrant, SendsAtMostTenFilesAtOnce) {
  open();
  const std::string whole = request(blue, "POST /api/submissions?file=bot.py", "xx");
  std::vector<arena::Descriptor> sockets;
  for (int i = 0; i < 10; ++i) {
    sockets.push_back(client.connect());
    HttpClient::write(sockets.back(), whole.substr(0, whole.size() - 1));
  }
  ASSERT_TRUE(eventually([&] { return shell("ls results/*-host/bodies | wc -l").out == "10\n"; }));
  // An empty body is refused too, but only after it is let in.
  const auto status_of = [&](const std::string& token) {
    return ask(token, "POST /api/submissions?file=bot.py").status;
  };
  EXPECT_EQ(status_of(blue), 429);
  EXPECT_EQ(status_of(red), 400);
  sockets.clear();
  EXPECT_TRUE(eventually([&] { return status_of(blue) == 400; }));
}

TEST_F(Entrant, TakesTurnsWithOtherTeamsInTheQueue) {
  open();
  // The first is being checked until the host stops.
  const Json slow =
      got(blue, "POST /api/submissions?file=bot.py", "import time\ntime.sleep(100)\n");
  awaited(blue, "/api/submissions/" + slow["id"].dump(), {"checking"});
  for (int i = 0; i < 9; ++i) got(blue, "POST /api/submissions?file=bot.py", in_python());
  EXPECT_EQ(ask(blue, "POST /api/submissions?file=bot.py", in_python()).status, 429);
  const Json late = got(red, "POST /api/submissions?file=bot.py", in_python());
  EXPECT_EQ(verdict(red, late)["state"], "accepted");
}

}  // namespace
}  // namespace congkak::test
