// A contest that an earlier release hosted goes on under this one.

#include "tests/releases/release.hpp"
#include "tests/support/served.hpp"

namespace congkak::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class ReleasedContest : public Release {
 protected:
  void start_host() { host.emplace(arena, std::vector<std::string>{"cup.yaml"}, "host"); }

  /// `who` is a team, "organiser", or empty for a visitor. The tokens are those of the release.
  Page page(const std::string& who, const std::string& route) const {
    std::string headers = "Host: localhost\r\n";
    if (!who.empty()) {
      const json tokens = json::parse(contents(arena.folder() / "tokens.json"));
      headers += "Authorization: Bearer " + tokens.at(who).get<std::string>() + "\r\n";
    }
    return host.value().get(route, headers);
  }

  json answer(const std::string& who, const std::string& route) const {
    const Page got = page(who, route);
    EXPECT_EQ(got.status, 200) << who << " " << route << " " << got.body;
    return json::parse(got.body);
  }

  std::vector<std::string> tournaments_seen_by(const std::string& who) const {
    std::vector<std::string> names;
    for (const json& tournament : answer(who, "/api/tournaments"))
      names.push_back(tournament["name"]);
    return names;
  }

  std::optional<Served> host;
};

TEST_P(ReleasedContest, ItsTeamsFindTheirUploadsVersionsAndDeadlines) {
  start_host();
  for (const json& one : outputs_of("host"))
    expect_kept(one["output"], answer(one["as"], one["host"]), one["host"]);

  const json kancil = answer("Kancil", "/api/team");
  expect_kept(json::parse(R"({
    "team": "Kancil", "deadline": "2099-03-01 23:59 +08:00", "has_chosen": true,
    "versions": [{"version": 2, "current": true, "final": false},
                 {"version": 1, "current": false, "final": true}],
    "uploads": [{"id": 4}, {"id": 1}], "challenges": [{"id": 1}]})"),
              kancil, "Kancil");
  for (const json& version : kancil["versions"]) EXPECT_TRUE(version["elo"].is_number()) << version;
  EXPECT_GE(kancil["ratings"].size(), 2U);
  EXPECT_EQ(answer("Tupai", "/api/team")["deadline"], "2099-03-03 11:59 +08:00");
  EXPECT_EQ(page("Kancil", "/api/versions/1").status, 200);
  EXPECT_EQ(answer("organiser", "/api/organiser")["disqualified"], json::array({"Helang"}));
}

TEST_P(ReleasedContest, AnExtensionToAMinuteLastsThroughIt) {
  // As the release stored 11:59.
  ASSERT_EQ(run({"sqlite3", arena.database(), "UPDATE team SET deadline = deadline - 59"}).status,
            0);
  // Without the upgrade, it would end at 11:59:00, and be shown with its seconds.
  EXPECT_THAT(arena.ok({"teams", "--config", "cup.yaml"}), HasSubstr("2099-03-03 11:59 +08:00"));
}

TEST_P(ReleasedContest, AReportNamesNoTeamUntilTheRosterHasBeenRead) {
  const auto report = [&] {
    arena.ok({"report", "site"});
    return arena.shell("cat site/data/*").out;
  };
  EXPECT_THAT(report(), testing::AllOf(HasSubstr("bronze"), testing::Not(HasSubstr("Kancil"))));
  start_host();
  EXPECT_THAT(report(), HasSubstr("Kancil"));
}

TEST_P(ReleasedContest, WhatWasHiddenStaysHidden) {
  start_host();
  EXPECT_THAT(tournaments_seen_by(""), UnorderedElementsAre("cup/ladder", "cup/grading"));
  EXPECT_THAT(tournaments_seen_by("organiser"), testing::IsSupersetOf({"cup/groups", "cup/final"}));
  const auto first_game_of = [&](const std::string& tournament) {
    return "/api/game?id=" +
           arena.sql("SELECT min(id) FROM games WHERE tournament = '" + tournament + "'");
  };
  EXPECT_EQ(page("Kancil", first_game_of("cup/challenges/1")).status, 200);
  for (const char* other : {"Buaya", ""})
    EXPECT_EQ(page(other, first_game_of("cup/challenges/1")).status, 404) << other;
  for (const char* hidden : {"cup/final", "tuned/test", "swiss"})
    EXPECT_EQ(page("Kancil", first_game_of(hidden)).status, 404) << hidden;
  EXPECT_EQ(page("Buaya", "/api/submissions/1").status, 404);
  EXPECT_EQ(page("Buaya", "/api/organiser").status, 403);
}

TEST_P(ReleasedContest, ItsWaitingUploadIsCheckedAndJoinsTheLadder) {
  const std::string earlier = "SELECT id, tournament, south, north, moves FROM games WHERE id <= " +
                              arena.sql("SELECT max(id) FROM games");
  const std::string before = arena.sql(earlier);
  expect_kept(json::parse(R"({"queue": [{"team": "Tupai", "what": "bot.py", "state": "queued"}]})"),
              json::parse(arena.ok({"status", "--config", "cup.yaml", "--format", "json"})),
              "status");
  start_host();
  EXPECT_TRUE(eventually([&] {
    const json versions = answer("Tupai", "/api/team")["versions"];
    return !versions.empty() && versions[0]["elo"].is_number();
  })) << host.value().process().err();
  host.reset();
  EXPECT_EQ(arena.sql(earlier), before);
  EXPECT_EQ(arena.sql("SELECT count(*) FROM faults WHERE tournament = 'cup/ladder'"), "0");
  arena.ok({"verify"});
}

TEST_P(ReleasedContest, ItsStagesAndTheTuneAreNotPlayedAgain) {
  const long games = arena.count_games();
  const std::string values = arena.sql("SELECT * FROM tune_values");
  arena.ok({"run", "cup.yaml"});
  EXPECT_THAT(arena.ok({"tune", "tuned.yaml"}), HasSubstr("reach"));
  // Tupai's upload was still in the host's queue. It meets the reference and the two other teams.
  EXPECT_EQ(arena.sql("SELECT count(*) FROM games WHERE 'Tupai' IN (south, north)"), "6");
  EXPECT_EQ(arena.count_games(), games + 6);
  EXPECT_EQ(arena.sql("SELECT * FROM tune_values"), values);
}

// Release 1 could not host or tune.
INSTANTIATE_TEST_SUITE_P(Releases, ReleasedContest, testing::Values("2"));

}  // namespace
}  // namespace congkak::test
