#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

/// A class whose roster has no teams, so that each student is one.
class Aliases : public HostedCup {
 protected:
  void SetUp() override {
    folder().write("class.csv", "name,id\nAminah Yusof,1\nBala Kumar,2\nChong Wei,3\n");
    folder().write("cup.yaml", kSettings + std::string(kHosting) +
                                   "teams: class.csv\nstages: [{name: groups, format: swiss, "
                                   "games: 2}, {name: final, format: knockout, games: 2}]\n");
    const auto made = by("team", json({"teams", "invite", "--config", "cup.yaml"}));
    blue = made.at("Aminah Yusof")["token"];
    red = made.at("Bala Kumar")["token"];
    organiser = json({"teams", "invite", "--organiser", "--config", "cup.yaml"})[0]["token"];
    start_host();
    upload(made.at("Chong Wei")["token"], "not a bot");
    for (const std::string& token : {blue, red}) upload(token, in_python());
    await_ladder(red, 1);
  }

  static auto has_real_name() { return testing::ContainsRegex("Aminah|Bala|Chong"); }
};

TEST_F(Aliases, EachStudentsLinkSignsThemIn) {
  const std::string route = "POST /api/organiser/invitations?site=https://example.org";
  EXPECT_EQ(got(organiser, route)["people"].size(), 0U);
  const auto people = by("name", got(organiser, route + "&reset=1")["people"]);
  const std::string link = people.at("Aminah Yusof")["link"];
  EXPECT_THAT(got(link.substr(link.find('=') + 1), "GET /api/team").dump(), HasSubstr("Aminah"));
  EXPECT_EQ(ask(blue, "GET /api/team").status, 401);
}

TEST_F(Aliases, StandForRealNamesOnEveryPublicPage) {
  // These sort the other way round than the real names, by which games are stored.
  got(blue, "POST /api/alias?alias=Zirafah");
  ok({"teams", "alias", "Bala Kumar", "Arnab", "--config", "cup.yaml"});
  ok({"run", "cup.yaml"});
  for (const char* stage : {"groups", "final"}) ok({"publish", stage, "--config", "cup.yaml"});

  std::string seen = challenge(blue, "Arnab").dump();
  for (const char* route :
       {"site", "tournaments", "standings", "bots", "games", "contest", "bot?name=Arnab",
        "tournament?name=cup/groups", "tournament?name=cup/final", "game?id=1"})
    seen += got("", std::string("GET /api/") + route).dump();
  seen += ask("", "GET /api/bot?name=Bala+Kumr")
              .body.substr(sizeof R"({"error":"there is no bot 'Bala)");
  ok({"report", "site"});
  seen += shell("cat site/data/*").out;
  const std::string own = "Aminah Yusof";
  EXPECT_THAT(seen, HasSubstr(" wins the knockout"));
  // A team's own transcript may name the team itself.
  for (auto at = seen.find(own + " ("); at != std::string::npos; at = seen.find(own + " ("))
    seen.erase(at, own.size());
  EXPECT_THAT(seen, Not(has_real_name()));
  EXPECT_EQ(ask("", "GET /api/bot?name=Bala+Kumar").status, 404);
  EXPECT_EQ(ask(blue, "POST /api/challenges?opponent=Bala+Kumar").status, 404);

  for (const std::string stage : {"groups", "final"}) {
    const std::string route = "GET /api/standings?tournament=cup/" + stage;
    const auto real = by("bot", got(organiser, route)), shown = by("bot", got("", route));
    EXPECT_TRUE(real.at("Aminah Yusof")["place"].is_number());
    EXPECT_EQ(shown.at("Zirafah")["place"], real.at("Aminah Yusof")["place"]);
    EXPECT_EQ(shown.at("Arnab")["place"], real.at("Bala Kumar")["place"]);
  }
  EXPECT_EQ(sql("SELECT name, ids FROM people WHERE team = 'Chong Wei'"), "Chong Wei,3");
}

TEST_F(Aliases, AreGivenUnaskedAndCanBeChangedToAnyFreeName) {
  const std::string given = got(blue, "GET /api/team")["alias"];
  EXPECT_THAT(got("", "GET /api/standings").dump(), AllOf(HasSubstr(given), Not(has_real_name())));
  got(red, "POST /api/alias?alias=Arnab");
  for (const char* taken : {"Arnab", "ARNAB", "bronze", "Bala+Kumar", "organiser", "%20"})
    EXPECT_EQ(ask(blue, std::string("POST /api/alias?alias=") + taken).status, 400) << taken;
  got(blue, "POST /api/alias?alias=Aminah+Yusof");
  EXPECT_THAT(got("", "GET /api/standings").dump(),
              AllOf(HasSubstr("Aminah Yusof"), HasSubstr("Arnab"), Not(HasSubstr(given))));
}

}  // namespace
}  // namespace congkak::test
