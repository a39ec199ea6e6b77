#include "arena/ratings/score_estimate.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

using testing::ElementsAre;

/// Prints each hole that it chooses. If it `crashes`, that is on its line 13, at its first request
/// as north; but not in a check, which gives north the largest seed.
std::string talkative_bot(bool crashes = false) {
  return R"(import sys
print("starting", file=sys.stderr)
for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=") for pair in pairs)
    if word == "congkak": print("ready", flush=True)
    if word == "game": count, game = 0, field
    if word != "go": continue
    count += 1
    hole = field["legal"][0]
    print("secret", count, hole, file=sys.stderr)
    if count == 1: print("a stray line")
    if game["seat"] == "north" and game["seed"] != "2147483647": 1 / )" +
         std::string(crashes ? "0" : "1") + R"(
    print(f"info id={field['id']} secret=1\nmove id={field['id']} hole={hole}", flush=True)
)";
}

class Trials : public HostedCup {
 protected:
  /// On the small board, a game can end before one of the bots is asked.
  void open_with_full_board(const std::string& more = "") {
    prepare(more);
    shell("sed -i /^rules:/d cup.yaml");
    start_host();
  }
  Json trial(const std::string& code, const std::string& more = "opponent=bronze") const {
    const Json receipt = got(blue, "POST /api/challenges?file=bot.py&" + more, code);
    return awaited(blue, "/api/challenges/" + receipt["id"].dump(), {"done"});
  }
  std::string kept_folders() const { return shell("ls results/arena.db-submissions").out; }
  Json quota(const std::string& kind) const { return got(blue, "GET /api/team")["quota"][kind]; }
  void change_database(const std::string& statement) const {
    arena::Database::open_to_write(database())->query(statement).run();
  }

  /// Each print must be at the step in which the bot chose the hole that the print names.
  void expect_prints_at_their_steps(const Json& game) const {
    std::string holes;
    for (const Json& print : game["prints"]) {
      const std::string text = print["text"];
      const auto at = text.find("secret");
      if (at == std::string::npos) continue;
      holes += " " + print["step"].dump() + ":" + text[text.find(' ', at + 7) + 1];
    }
    EXPECT_EQ(holes.substr(1),
              sql("SELECT group_concat(step || ':' || hole, ' ') FROM answers WHERE bot = '@trial' "
                  "AND game = " +
                  game["id"].dump()));
  }
};

TEST_F(Trials, PlayWithTheirPrintsAndLeaveNothingThatOthersSee) {
  open_with_full_board();
  const std::string folders = kept_folders();
  const Json done = trial(talkative_bot(true));
  ASSERT_EQ(done["details"].size(), 2U) << done;
  EXPECT_EQ(done["trial"], true);
  EXPECT_TRUE(done["version"].is_null());
  for (const Json& game : done["details"]) {
    EXPECT_THAT(game["prints"].dump(), HasSubstr("a stray line"));
    const std::string replay = "GET /api/game?id=" + game["id"].dump();
    EXPECT_THAT(ask(blue, replay).body,
                HasSubstr(game["seat"] == "south" ? "secret=1" : "Traceback"));
    EXPECT_EQ(ask(red, replay).status, 404);
    ASSERT_EQ(game["faults"].size(), game["seat"] == "north" ? 1U : 0U);
    if (game["faults"].empty()) {
      expect_prints_at_their_steps(game);
      continue;
    }
    EXPECT_EQ(game["faults"][0]["by"], "you");
    EXPECT_THAT(game["prints"].back()["text"].dump(), HasSubstr("ZeroDivisionError"));
    EXPECT_EQ(game["prints"].back()["step"], got(blue, replay)["frames"].size() + 1);
  }
  EXPECT_EQ(done["details"][0]["prints"][0], Json({{"step", 0}, {"text", "starting"}}));
  EXPECT_EQ(done["errors"], Json::parse(R"([{"file": "bot.py", "line": 13,
                                             "message": "ZeroDivisionError: division by zero"}])"));
  EXPECT_THAT(done.dump(), Not(HasSubstr(folder().path())));

  const Json refused = trial("import sys\nprint(nothing)\n");
  EXPECT_EQ(refused["refused"], true);
  EXPECT_THAT(refused["problem"].dump(), HasSubstr("NameError"));
  EXPECT_EQ(refused["errors"][0]["line"], 2) << refused;

  const Json team = got(blue, "GET /api/team");
  EXPECT_EQ(team["versions"], Json::array());
  EXPECT_EQ(team["uploads"], Json::array());
  EXPECT_EQ(team["quota"]["trials"]["left"], 58);
  EXPECT_EQ(team["quota"]["uploads"]["left"], 20);
  EXPECT_EQ(team["quota"]["challenges"]["left"], 10);
  EXPECT_TRUE(eventually([&] { return kept_folders() == folders; }));
  EXPECT_EQ(sql("SELECT (SELECT count(*) FROM submissions) + count(*) FROM upload_content"), "0");
  for (const std::string& token : {std::string(), red, organiser})
    EXPECT_THAT(ask(token, "GET /api/bots").body, Not(HasSubstr("@trial")));
  EXPECT_THAT(ok({"bots"}), Not(HasSubstr("@trial")));
  EXPECT_EQ(upload(blue, talkative_bot())["version"], 1);
  ok({"verify"});

  got(organiser, "POST /api/organiser/erase?team=Blue&confirm=Blue");
  EXPECT_EQ(shell("grep -rlE 'secret.1|ZeroDivision|NameError' results").out, "");
}

TEST(ChallengeScore, CountsPairsAndGivesAVerdictOnlyWhenItIsSure) {
  using arena::Scoring;
  // Every pair is a narrow win and a heavy loss.
  arena::Pairing even{.wins = 10, .losses = 10, .played = {.pairs = {10, 0, 0, 0, 0}}};
  even.counted = even.played;
  const auto lost = arena::estimate_score(even, Scoring::seeds).value();
  EXPECT_EQ(lost.score, 0);
  EXPECT_EQ(lost.verdict(), "weaker");
  EXPECT_EQ(arena::estimate_score(even.flipped(), Scoring::seeds)->verdict(), "stronger");
  even.counted.pairs[0] = 1;  // The other nine only repeated the first.
  EXPECT_EQ(arena::estimate_score(even, Scoring::seeds)->verdict(), "unclear");
  EXPECT_FALSE(arena::estimate_score({.wins = 1}, Scoring::seeds));
}

TEST_F(Trials, AreScoredAsTheContestCountsAlsoAgainstAnOwnVersion) {
  open_with_full_board("scoring: seeds\n");
  EXPECT_EQ(ask(blue, "POST /api/challenges?opponent=@1&file=bot.py", "x").status, 404);
  upload(blue, talkative_bot(true));
  EXPECT_EQ(ask(red, "POST /api/challenges?opponent=@1&file=bot.py", "x").status, 404);
  EXPECT_EQ(ask(blue, "POST /api/challenges?opponent=@1", "code without a name").status, 400);

  const Json done = trial(in_python(), "opponent=@1&games=4");
  EXPECT_EQ(done["opponent"], "@1");
  ASSERT_EQ(done["details"].size(), 4U) << done;
  const std::string row = " FROM standings WHERE bot = '@trial'";
  EXPECT_NEAR(done["score"], std::stod(sql("SELECT score" + row)), 1e-3);
  EXPECT_NEAR(done["margin"], std::stod(sql("SELECT margin" + row)), 0.011);
  EXPECT_EQ(done["scoring"], "seeds");
  EXPECT_NEAR(done["error"], (done["high"].get<double>() - done["low"].get<double>()) / 2, 1e-3);
  EXPECT_THAT(done["details"].dump(), HasSubstr(R"({"by":"opponent","reason":"crash"})"));
  EXPECT_THAT(done.dump(), Not(HasSubstr("secret")));

  const Json own = challenge(blue, "@1");
  EXPECT_EQ(own["version"], 1);
  EXPECT_EQ(own["games"].size(), 2U);
  EXPECT_EQ(own["verdict"], "unclear");
}

TEST_F(Trials, AndChallengesEachHaveTheirOwnSeedWhichFollowsFromTheContests) {
  const auto seeds_in_a_new_database = [&] {
    open("seed: the same in both databases\n");
    upload(blue, in_python());
    for (int i = 0; i < 2; ++i) challenge(blue, "bronze");
    EXPECT_EQ(sql("SELECT count(DISTINCT seed) FROM tournament"), "3");
    const std::string seeds = sql("SELECT seed FROM tournament ORDER BY name");
    TearDown();
    std::filesystem::remove_all(folder() / "results");
    host.reset();
    return seeds;
  };
  EXPECT_EQ(seeds_in_a_new_database(), seeds_in_a_new_database());
}

TEST_F(Trials, AndRefusalsLeaveTheDaysUploadsAndEverySourceCanBeOpened) {
  open("uploads: {per_day: 2}\n");
  const Json typo = upload(blue, "int main() {\n  return nothing;\n}\n", "bot.c");
  EXPECT_EQ(typo["errors"][0]["file"], "bot.c") << typo;
  EXPECT_EQ(typo["errors"][0]["line"], 2);
  folder().write("mine/bot.py", in_python());
  folder().write("mine/weights", std::string("\0\1", 2));
  const std::string archive = shell("tar -cf - mine").out;
  EXPECT_EQ(upload(blue, archive, "bot.tar")["unchanged"], false);
  EXPECT_EQ(upload(blue, archive, "bot.tar")["unchanged"], true);
  EXPECT_EQ(quota("uploads")["left"], 1);
  EXPECT_EQ(quota("refusals")["left"], 58);
  const std::string large = in_python() + std::string(300'000, '#');
  EXPECT_EQ(upload(blue, large)["version"], 2);
  EXPECT_EQ(quota("uploads")["more_at"].dump(),
            sql("SELECT sent + 86400 FROM upload WHERE id = 2"));
  EXPECT_EQ(ask(blue, "POST /api/submissions?file=bot.py", "x").status, 429);

  const auto sources = [&](const std::string& which) {
    return got(blue, "GET /api/sources?" + which)["files"];
  };
  EXPECT_THAT(sources("upload=1")[0]["text"].dump(), HasSubstr("return nothing"));
  const Json first = sources("version=1");
  EXPECT_EQ(first[0],
            Json({{"path", "bot.py"}, {"bytes", in_python().size()}, {"text", in_python()}}));
  EXPECT_EQ(first[1], Json({{"path", "weights"}, {"bytes", 2}, {"text", nullptr}}));
  EXPECT_EQ(sources("upload=4")[0]["bytes"], large.size());
  EXPECT_EQ(ask(red, "GET /api/sources?upload=1").status, 404);

  EXPECT_EQ(trial(in_python())["games"].size(), 2U);
  change_database(R"sql(
      WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 59)
      INSERT INTO challenge (team_id, is_trial, version, opponent, games, asked, state)
      SELECT team_id, 1, 0, opponent, 2, asked, 'done' FROM n, challenge)sql");
  EXPECT_EQ(ask(blue, "POST /api/challenges?opponent=bronze&file=bot.py", "x").status, 429);
  change_database(R"sql(
      WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 59)
      INSERT INTO upload (team_id, file, sent, bytes, state, outcome)
      SELECT t.id, 'a', unixepoch(), 0, 'done', 'refused' FROM n, team t WHERE name = 'Red')sql");
  EXPECT_EQ(upload(red, "no zip", "bot.zip")["state"], "refused");
  EXPECT_THAT(ask(red, "POST /api/submissions?file=bot.py", "x").body, HasSubstr("60 refused or"));
}

TEST_F(Trials, APageThatIsOpenForOneTeamCannotActAsAnother) {
  open();
  const auto cookie_of = [&](const std::string& token) {
    const std::string head = ask(token, "POST /api/session").head;
    const auto start = head.find("Cookie: ");
    return head.substr(start, head.find(';', start) - start) + "\r\nOrigin: http://localhost\r\n";
  };
  const std::string as_blue =
      "X-Team-Id: " + got(blue, "GET /api/contest")["team_id"].dump() + "\r\n";
  std::vector<int> statuses;
  for (const std::string& token : {red, organiser, blue}) {
    statuses.push_back(
        ask("", "POST /api/submissions?file=bot.py", "x", cookie_of(token) + as_blue).status);
    statuses.push_back(ask("", "GET /api/team", "", cookie_of(token) + as_blue).status);
  }
  EXPECT_THAT(statuses, ElementsAre(409, 409, 409, 409, 202, 200));
  EXPECT_EQ(got(red, "GET /api/team")["uploads"], Json::array());
}

TEST_F(Trials, HaveTheirPrintsWhenAWorkerPlaysThem) {
  open_with_full_board("machines: [{name: secret-lab, command: congkak work, cores: 2}]\n");
  const Json done = trial(talkative_bot(), "opponent=bronze&games=4");
  ASSERT_EQ(done["details"].size(), 4U) << done;
  EXPECT_THAT(sql("SELECT DISTINCT machine FROM games"), HasSubstr("secret-lab"));
  for (const Json& game : done["details"]) {
    expect_prints_at_their_steps(game);
    EXPECT_THAT(ask(blue, "GET /api/game?id=" + game["id"].dump()).body,
                Not(HasSubstr("secret-lab")));
  }
  const Json crashed = trial(talkative_bot(true));
  EXPECT_THAT(crashed["errors"].dump(), HasSubstr(R"("file":"bot.py","line":13)"));
  EXPECT_THAT(done.dump() + crashed.dump() + ask(blue, "GET /api/team/games.db").body,
              Not(HasSubstr("secret-lab")));
}

TEST_F(Trials, KeepNoOldNameOfAnOpponentThatIsRenamedMeanwhile) {
  prepare();
  const auto stored = arena::Database::open_to_write(database());
  arena::Challenge challenge{.team = std::stoi(sql("SELECT id FROM team WHERE name = 'Blue'")),
                             .opponent = "Red",
                             .games = 2};
  challenge.id = arena::queue_challenge(*stored, challenge);
  ok({"teams", "rename", "Red", "Pink", "--config", "cup.yaml"});
  arena::end_challenge(*stored, challenge,
                       "0: Red (south) against Blue (north) 1: Blue (south) against Red (north)");
  EXPECT_EQ(arena::challenge_transcript(*stored, challenge.id),
            "0: Pink (south) against Blue (north) 1: Blue (south) against Pink (north)");
}

}  // namespace
}  // namespace congkak::test
