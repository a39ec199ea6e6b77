#include "arena/config/contest_file.hpp"
#include "arena/web/hosting/host.hpp"
#include "tests/hosting/hosted_cup.hpp"
#include "tests/support/served.hpp"

namespace congkak::test {
namespace {

class Secrecy : public HostedCup {
 protected:
  /// Such as `GET /api/site`, for every route but the pages' own files.
  std::set<std::string> all_routes() const {
    arena::Hosted hosted(
        arena::load_contest(folder().write("other.yaml", "name: other\nstages: [{name: final}]\n")),
        folder() / "other.db", [](auto&) {});
    arena::Host other(hosted, {.database = hosted.database_path}, {});
    std::set<std::string> lines;
    for (const arena::Route& route : other.router().routes()) {
      if (route.path.starts_with("/api/")) lines.insert(route.method + " " + route.path);
    }
    return lines;
  }

  /// Blue has an `info`, a refusal and faults with output, and has challenged. A stage is played,
  /// and hidden.
  void play_a_contest() {
    open("deadline: 2001-01-01 00:00 +08:00\nstages: [{name: hidden-final, games: 2}]\n");
    EXPECT_EQ(ask(blue, "POST /api/submissions?file=bot.py", "x").status, 403);
    for (const char* team : {"Blue", "Red"})
      ok({"teams", "extend", team, "2999-01-01 00:00", "--config", "cup.yaml"});
    upload(red, in_python());
    // It crashes as north, but not with the largest seed, which is the one that the check sends.
    upload(blue,
           in_python("blue-secret") +
               "    if word == 'game' and 'north' in line and int(field['seed']) < 2**31 - 1:\n"
               "        sys.exit('blue-secret')\n");
    upload(blue, "raise Exception('blue-secret')\n");
    await_ladder(blue, 1);
    challenge(blue, "Red");
    EXPECT_NE(sql("SELECT count(*) FROM faults WHERE output LIKE '%blue-secret%'"), "0");
    ok({"teams", "extend", "Red", "--undo", "--config", "cup.yaml"});
    for (const char* team : {"Blue", "Red"})
      got(organiser,
          "POST /api/organiser/extend?team=" + std::string(team) + "&past=1&time=" + just_now());
    ASSERT_TRUE(eventually([&] {
      return got(organiser, "GET /api/organiser")["stages"][0]["state"] == "finished";
    })) << host->err();
  }

  std::string just_now() const { return shell("TZ=UTC-8 date +%F%%20%T | tr -d '\\n'").out; }
  std::string first_game_of(const std::string& tournament) const {
    return sql("SELECT min(id) FROM games WHERE tournament = '" + tournament + "'");
  }
};

TEST_F(Secrecy, EveryRouteShowsEachViewerOnlyWhatIsTheirs) {
  folder().write("tune.yaml",
                 "name: hidden-final-weights\npairs: 2\nbot: congkak-bot-random\n"
                 "parameters: {x: {start: 0, min: 0, max: 1}}\nsprt: false\n");
  play_a_contest();
  ok({"tune", "tune.yaml"});
  struct Case {
    std::string route, filled;
    /// For a visitor, Blue, Red and the organiser.
    std::array<int, 4> statuses;
  };
  constexpr std::array all{200, 200, 200, 200}, blues{401, 200, 404, 200},
      hidden{404, 404, 404, 200}, organisers{401, 403, 403, 200}, too_late{401, 403, 403, 403};
  std::vector<Case> cases{
      {"GET /api/tournament", "?name=cup/ladder", all},
      {"GET /api/tournament", "?name=cup/hidden-final", hidden},
      {"GET /api/tournament", "?name=cup/challenges/1", hidden},
      {"GET /api/tune", "?name=hidden-final-weights", hidden},
      {"GET /api/standings", "?tournament=cup/hidden-final", hidden},
      {"GET /api/games", "?tournament=cup/hidden-final", hidden},
      {"GET /api/games", "?bot=Blue&limit=200", all},
      {"GET /api/bot", "?name=Blue", all},
      {"GET /api/game", "?id=" + first_game_of("cup/hidden-final"), hidden},
      {"GET /api/game", "?id=" + first_game_of("cup/challenges/1"), {404, 200, 404, 200}},
      {"GET /api/submissions", "", {401, 200, 200, 403}},
      {"GET /api/submissions/{id}", "3", blues},
      {"GET /api/uploads/{id}", "3", blues},
      {"GET /api/challenges/{id}", "1", blues},
      {"GET /api/team", "?team=Blue", blues},
      {"GET /api/team/progress", "?team=Blue", blues},
      {"GET /api/team/losses", "?team=Blue", blues},
      {"GET /api/analyses/{game}", first_game_of("cup/challenges/1"), {401, 200, 404, 403}},
      {"POST /api/analyses/{game}", first_game_of("cup/challenges/1"), {401, 202, 404, 403}},
      {"POST /api/analyses/{game}",
       sql("SELECT min(id) FROM games WHERE tournament = 'cup/hidden-final' AND winner NOT NULL"),
       {401, 404, 404, 403}},
      {"GET /api/result", "", all},
      {"GET /api/organiser/leads", "", organisers},
      {"GET /api/team/games.db", "?team=Blue", blues},
      {"GET /api/team/settings.yaml", "", {401, 200, 200, 200}},
      {"GET /api/versions/{number}", "1?team=Blue", blues},
      {"GET /api/sources", "?version=1&team=Blue", blues},
      {"GET /api/draft", "", {401, 200, 200, 403}},
      {"GET /api/organiser", "", organisers},
      {"POST /api/play", "?bot=random", all},
      {"POST /api/alias", "?team=Blue&alias=Biru", {401, 400, 404, 400}},
      {"POST /api/teams", "?name=Green", {401, 401, 401, 401}},
      {"POST /api/session", "", {401, 200, 200, 200}},
      {"DELETE /api/session", "", all},
      {"POST /api/submissions", "?file=bot.py", too_late},
      {"POST /api/final", "?version=1", too_late},
      {"POST /api/challenges", "?opponent=bronze", {401, 202, 202, 403}},
      {"POST /api/organiser/ruling", "?kind=void&target=1", organisers},
      {"POST /api/organiser/publish", "?stage=hidden-final&undo=1", organisers},
      {"POST /api/organiser/invitations", "?site=https://example.org", {401, 403, 403, 400}},
      {"POST /api/organiser/undo", "?ruling=1", organisers},
      {"POST /api/organiser/redo", "?stage=hidden-final", organisers},
      {"POST /api/organiser/extend", "?team=Red", organisers},
      {"POST /api/organiser/final", "?team=Red", organisers},
      {"POST /api/organiser/staff", "?name=Siti", organisers},
      {"POST /api/organiser/announce", "?text=Hello", organisers},
      {"POST /api/organiser/rename", "?team=Red&name=Blue", {401, 403, 403, 400}},
      {"POST /api/organiser/erase", "?team=Red&confirm=Blue", {401, 403, 403, 400}},
      {"POST /api/organiser/token", "?team=Red", organisers}};
  for (const char* open_route :
       {"site", "tournaments", "tunes", "standings", "bots", "games", "contest", "languages",
        "manual/entering", "starters/ready", "manual/rules", "manual/protocol", "starters/bot.py"})
    cases.insert(cases.begin(), {std::string("GET /api/") + open_route, "", all});
  for (const Json& language : got("", "GET /api/contest").value("starters", Json()))
    cases.insert(cases.begin(),
                 {"GET /api/starters/" + language.get<std::string>() + ".zip", "", all});
  for (const Json& game : got("", "GET /api/games?bot=Blue").value("games", Json()))
    cases.insert(cases.begin(), {"GET /api/game", "?id=" + game["id"].dump(), all});

  std::set<std::string> walked;
  std::array<std::string, 4> seen;
  const std::array tokens{std::string(), blue, red, organiser};
  for (const Case& one : cases) {
    walked.insert(one.route);
    const std::string line = one.route.substr(0, one.route.find('{')) + one.filled;
    for (std::size_t who = 0; who < tokens.size(); ++who) {
      const Page page = ask(tokens[who], line);
      EXPECT_EQ(page.status, one.statuses[who])
          << line << " for viewer " << who << ": " << page.body;
      if (page.status < 300) seen[who] += page.body;
    }
  }
  EXPECT_EQ(walked, all_routes());
  for (std::size_t who = 0; who < tokens.size(); ++who) {
    EXPECT_EQ(seen[who].find("blue-secret") != std::string::npos, who % 2 == 1) << who;
    EXPECT_EQ(seen[who].find("hidden-final") != std::string::npos, who == 3) << who;
    EXPECT_EQ(seen[who].find(folder().path()), std::string::npos) << who;
  }
  EXPECT_EQ(ask(red, "GET /api/team").status, 401);
}

TEST_F(Secrecy, AReportAndServeShowWhatAVisitorSeesUnlessAskedForAll) {
  play_a_contest();
  const auto secrets_in = [&](const Words& command) {
    ok(command);
    return shell(
               "grep -rhoE 'hidden-final|cup/challenges|blue-secret|cup/ladder' site/data | sort "
               "-u")
        .out;
  };
  EXPECT_EQ(secrets_in({"report", "site", "--private"}),
            "blue-secret\ncup/challenges\ncup/ladder\nhidden-final\n");
  EXPECT_EQ(secrets_in({"report", "site"}), "cup/ladder\n");
  EXPECT_EQ(secrets_in({"report", "site", "--tournament", "cup/hidden-final"}), "hidden-final\n");

  const std::string game = "/api/game?id=" + first_game_of("cup/hidden-final");
  EXPECT_EQ(Served(*this, {"--private"}).get(game).status, 200);
  const Served for_visitors(*this);
  EXPECT_EQ(for_visitors.get(game).status, 404);
  EXPECT_EQ(for_visitors.get("/api/bot?name=Blue").body.find("blue-secret"), std::string::npos);

  ok({"publish", "hidden-final", "--config", "cup.yaml"});
  EXPECT_EQ(secrets_in({"report", "site", "--config", "cup.yaml"}), "cup/ladder\nhidden-final\n");
  EXPECT_EQ(for_visitors.get(game).status, 200);
  ok({"merge", "results/arena.db", "--db", "merged.db"});
  EXPECT_EQ(secrets_in({"report", "site", "--db", "merged.db"}), "cup/ladder\nhidden-final\n");
  ok({"void", "--tournament", "cup/hidden-final", "--bot", "Red", "--db", "merged.db"});
  EXPECT_EQ(secrets_in({"report", "site", "--db", "merged.db"}), "cup/ladder\n");
}

TEST_F(Secrecy, TheSolverPlaysOnlyOnceEveryDeadlineHasPassed) {
  open("deadline: 2001-01-01 00:00 +08:00\n");
  const std::string play = "POST /api/play?bot=solver&rules=holes=2,seeds=1";
  ok({"teams", "extend", "Red", "2999-01-01 00:00", "--config", "cup.yaml"});
  for (const std::string& token : {std::string(), blue}) {
    EXPECT_EQ(ask(token, play).status, 403);
    EXPECT_THAT(got(token, "GET /api/site")["opponents"].dump(),
                AllOf(HasSubstr("greedy"), Not(HasSubstr("solver"))));
  }
  EXPECT_EQ(ask(organiser, play).status, 200);
  ok({"teams", "extend", "Red", "--undo", "--config", "cup.yaml"});
  EXPECT_EQ(ask("", play).status, 200);
}

TEST_F(Secrecy, AStageShowsInNoCountUntilItIsPublished) {
  play_a_contest();
  const auto games_of_red = [&] {
    return by("bot", got("", "GET /api/bots")).at("Red")["games"].dump();
  };
  const auto stored = [&](const std::string& pattern) {
    return sql("SELECT count(*) FROM games WHERE 'Red' IN (south, north) AND tournament GLOB '" +
               pattern + "'");
  };
  EXPECT_EQ(games_of_red(), stored("cup/ladder"));
  ok({"publish", "hidden-final", "--config", "cup.yaml"});
  EXPECT_EQ(games_of_red(), stored("cup/[lh]*"));
  EXPECT_FALSE(got("", "GET /api/standings?tournament=cup/hidden-final").empty());
  const Json first = got("", "GET /api/result")["places"].at(0);
  EXPECT_EQ(first["place"], 1);
  EXPECT_EQ(grades().at(first["bot"])["place"], 1);
  EXPECT_THAT(ok({"status", "--config", "cup.yaml"}), HasSubstr("finished"));
  ok({"publish", "hidden-final", "--undo", "--config", "cup.yaml"});
  EXPECT_EQ(ask("", "GET /api/standings?tournament=cup/hidden-final").status, 404);
}

TEST_F(Secrecy, ABotReadsNothingOfTheContest) {
  folder().write("teams.csv", "team,members\nBlue,\nRed,\n");
  open("teams: teams.csv\n");
  upload(red, in_python());
  const std::string probe = "import glob, sys\nopen(sys.argv[0]).read()\nfor name in ['" +
                            folder() / "teams.csv" + "', '" + folder() / "cup.yaml" + "', '" +
                            database() + "', '" +
                            shell("find \"$PWD\" -name bot.py | tr -d '\\n'").out + R"(']:
    try:
        print('could read', len(open(name, 'rb').read()), file=sys.stderr)
    except PermissionError:
        print('denied', file=sys.stderr)
)";
  upload(blue, probe + in_python());
  EXPECT_THAT(challenge(blue, "bronze")["transcript"].dump(),
              AllOf(HasSubstr("denied"), Not(HasSubstr("could read"))));
}

TEST_F(Secrecy, TheOrganisersMarkdownCannotBeMarkup) {
  folder().write("welcome.md",
                 "# Hai\n<script>alert(1)</script>\n\n[a](javascript:alert(2)) <img onerror=x>\n");
  open("about: welcome.md\n");
  EXPECT_THAT(got("", "GET /api/contest")["about"].get<std::string>(),
              AllOf(HasSubstr("<h1>Hai</h1>"), Not(HasSubstr("<script")),
                    Not(HasSubstr("javascript:")), Not(HasSubstr("<img"))));
}

TEST_F(Secrecy, NothingIsHostedWithoutTheSandbox) {
  prepare("sandbox: off\n");
  const Finished done = congkak({"host", "cup.yaml", "--port", "0"});
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.err, HasSubstr("sandbox: strict"));
}

}  // namespace
}  // namespace congkak::test
