#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

class HostedRulings : public HostedCup {
 protected:
  void await_on_ladder(const std::string& versions) const {
    const std::string query =
        "SELECT group_concat(bot || version, ' ') FROM (SELECT * FROM entries WHERE tournament = "
        "'cup/ladder' AND status = 'rated' AND bot != 'bronze' ORDER BY bot)";
    EXPECT_TRUE(eventually([&] { return sql(query) == versions; })) << sql(query) << host->err();
  }
  Json last_ruling() const { return got(organiser, "GET /api/organiser")["rulings"][0]; }
  void undo_last_ruling() const {
    got(organiser, "POST /api/organiser/undo?ruling=" + last_ruling()["id"].dump());
  }
};

TEST_F(HostedRulings, ADisqualifiedTeamIsToldAndStaysOffALadderThatStartsAfresh) {
  open();
  upload(blue, in_python("blue"));
  upload(red, in_python("red"));
  await_on_ladder("Blue1 Red1");
  got(organiser, "POST /api/organiser/ruling?kind=disqualify&target=Blue&note=copied");
  const Json team = got(blue, "GET /api/team");
  EXPECT_EQ(Json({team["disqualified"], team["versions"][0]["current"]}), Json({true, false}));
  EXPECT_EQ(got(red, "GET /api/team")["disqualified"], false);
  const Json ruling = last_ruling();
  EXPECT_EQ(Json({ruling["team"], ruling["stage"], ruling["note"], ruling["undone"]}),
            Json({"Blue", nullptr, "copied", nullptr}));

  got(organiser, "POST /api/organiser/redo?stage=ladder");
  await_on_ladder("Red1");
  EXPECT_EQ(got("", "GET /api/site")["tournaments"], Json::array({"cup/ladder"}));
  undo_last_ruling();
  await_on_ladder("Blue1 Red1");
  EXPECT_EQ(ask(organiser, "POST /api/organiser/undo?ruling=" + ruling["id"].dump()).status, 400);
}

TEST_F(HostedRulings, AReplacementOnTheLadderIsTheVersionThatIsGraded) {
  open();
  upload(blue, in_python("first"));
  upload(blue, in_python("second"));
  await_on_ladder("Blue2");
  got(organiser, "POST /api/organiser/ruling?kind=replace&target=Blue@1&tournament=cup/ladder");
  await_on_ladder("Blue1");
  EXPECT_EQ(grades().at("Blue")["version"], 1);
  undo_last_ruling();
  await_on_ladder("Blue2");
  EXPECT_EQ(grades().at("Blue")["version"], 2);
}

}  // namespace
}  // namespace congkak::test
