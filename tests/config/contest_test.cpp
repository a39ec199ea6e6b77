#include <gmock/gmock.h>

#include "arena/config/contest_file.hpp"
#include "arena/config/roster.hpp"
#include "engine/rules/text.hpp"
#include "tests/config/fixture.hpp"

namespace congkak::arena {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> teams_in(const std::string& bytes) {
  const test::TempFolder folder;
  std::vector<std::string> teams;
  try {
    for (const auto& member : load_roster(folder.write("teams.csv", bytes)).members)
      teams.push_back(member.team + "|" + member.cells.back());
  } catch (const InputError& error) {
    return {std::string(error.what()).substr(folder.path().size() + 1)};
  }
  return teams;
}

TEST(Roster, IsReadAsSpreadsheetsAndCourseSitesSaveIt) {
  using namespace std::string_literals;
  for (const std::string& bytes :
       {"name,id\nZo\u00EB Lim,7\n"s, "\xEF\xBB\xBFName;ID\r\nZo\u00EB Lim;7\r\n;\r\n"s,
        "name,id\rZo\xEB Lim,7"s, "sep=;\nClass list, 2027\n\n Team ; id\n\"Zoe\u0308 Lim\" ; 7\n"s,
        "First name,Surname,ID number\nZo\u00EB,Lim,7\n"s,
        "Student,ID\n    Points Possible,\nZo\u00EB Lim,7\n"s,
        "\xFF\xFEn\0a\0m\0e\0\t\0i\0d\0\n\0Z\0o\0\xEB\0 \0L\0i\0m\0\t\0\x37\0"s}) {
    EXPECT_THAT(teams_in(bytes), ElementsAre("Zo\u00EB Lim|7")) << bytes;
  }
  EXPECT_THAT(teams_in("name,note\n\"Lim, Zoe\",\"says \"\"hi\"\"\nand more\"\n"),
              ElementsAre("Lim, Zoe|says \"hi\"\nand more"));
  EXPECT_THAT(teams_in("name,id\nTan,1\nTan,2\n"), ElementsAre("Tan (1)|1", "Tan (2)|2"));
}

TEST(Roster, TakesHonestNamesThatAreOnlySimilar) {
  EXPECT_EQ(teams_in("name,id\nAmie,1\nArnie,2\nLê An,3\nLe An,4\nLea N,5\n").size(), 5U);
  EXPECT_EQ(teams_in("team,id\n🐊,1\n🐊,2\nC,3\nC++,4\nМир,5\n").size(), 5U);
}

TEST(Roster, CannotHaveATeamThatLooksLikeAReference) {
  const test::TempFolder folder;
  folder.write("teams.csv", "team\ng\u03BFld\n");
  const std::string file =
      folder.write("cup.yaml", "teams: teams.csv\nreferences: [{name: gold, command: x}]\n");
  EXPECT_THAT(input_error([&] { load_contest(file); }), HasSubstr("look the same"));
}

TEST(Roster, ThatIsUnclearIsRefusedWithItsLine) {
  for (const auto& [bytes, message] :
       {std::pair{"who,id\nAli,1", "teams.csv:1: the roster needs"},
        {"name,id\nLim, Zoe,7", "teams.csv:2: this row has more cells"},
        {"name,id\nAli,1\n\"Bo,2", "teams.csv:3: a quote"},
        {"name,id\nAli,\nAli,", "teams.csv:3: 'Ali' is on line 2"},
        {"name,id\n,7", "teams.csv:2: this row names no"},
        {"team,id\nKancil,1\nK\u0430ncil,2",
         "teams.csv:3: 'K\u0430ncil' looks like 'Kancil' on line 2"},
        {"team,id\nKancil,1\nKanciI,2", "looks like"},
        {"name,id\nAli Hassan,1\nAli \u200B Hassan,2", "looks like"},
        {"team,id\n\u3164,1", "teams.csv:2: this team's name is blank"},
        {"name,id\nall,7", "teams.csv:2: 'all'"}}) {
    EXPECT_THAT(teams_in(bytes), ElementsAre(HasSubstr(message)));
  }
}

TEST(ContestFile, GivesEachStageTheDefaultsThatItDoesNotChange) {
  const test::TempFolder folder;
  const ContestSpec contest = load_contest(
      folder.write("cup.yaml",
                   "time: {move_ms: 70, startup_ms: 9}\ngames: 6\nformat: swiss\nswiss: {rounds: "
                   "2}\ndeadline: 2027-03-01T23:59+0800\n"
                   "references: [{name: r, command: x, time: {grace_ms: 1}}]\nstages: [{name: a}, "
                   "{name: b, format: knockout, top: 4, time: {move_ms: 500}}]"));
  const TournamentSpec &first = contest.stages[0].tournament,
                       &second = contest.stages[1].tournament;
  EXPECT_EQ(std::tuple(first.name, first.format.setting("rounds"), first.conditions.time.move_ms),
            std::tuple("cup/a", 2, 70));
  EXPECT_EQ(std::tuple(second.format.name, second.format.games, second.conditions.time.startup_ms,
                       second.bots[0].time.move_ms),
            std::tuple("knockout", 6, 9, 500));
  EXPECT_EQ(contest.deadline->unix_time, 1803916799);
  EXPECT_EQ(to_string(*contest.deadline), "2027-03-01 23:59 +08:00");
}

TEST(ContestFile, ThatCannotWorkIsRefusedWithItsLine) {
  const test::TempFolder folder;
  for (const auto& [text, message] :
       {std::pair{"deadline: 2027-02-30 10:00", "is not a date and time"},
        {"zone: Asia/Kuala_Lumpor", "did you mean 'Asia/Kuala_Lumpur'"},
        {"deadline: 2027-03-28 01:30\nzone: Europe/London", "does not exist in Europe/London"},
        {"deadline: 1/3/2027", "such as 2027-03-01"},
        {"stages: [{name: a, top: 4}]", "this is the first"},
        {"stages: [{name: a}, {name: a}]", "two stages"},
        {"stages: [{name: a, format: gauntlet}]", "add 'references:'"},
        {"stages: [{name: a, format: league}]", "never end"},
        {"stages: [{name: a, gaems: 2}]", "did you mean 'games'"},
        {"teams: gone.csv", "there is no file"},
        {"bots: [a, b]", "references"}}) {
    EXPECT_THAT(input_error([&, yaml = text] {
                  load_contest(folder.write("cup.yaml", std::string("name: cup\n") + yaml));
                }),
                testing::AllOf(HasSubstr("cup.yaml:2: "), HasSubstr(message)));
  }
}

}  // namespace

}  // namespace congkak::arena
