#include "arena/config/roster.hpp"

#include <gmock/gmock.h>

#include "arena/config/contest_file.hpp"
#include "engine/rules/text.hpp"
#include "tests/config/fixture.hpp"

namespace congkak::arena {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each member's team and last cell; or the error. The files are `teams.csv` and `more.csv`.
std::vector<std::string> teams_in(const std::string& bytes, const std::string& more = "") {
  const test::TempFolder folder;
  std::vector<std::string> files{folder.write("teams.csv", bytes)}, teams;
  if (!more.empty()) files.push_back(folder.write("more.csv", more));
  try {
    for (const auto& member : load_roster(files).members)
      teams.push_back(member.team + "|" + member.cells.back());
  } catch (const InputError& error) {
    return {std::string(error.what()).substr(folder.path().size() + 1)};
  }
  return teams;
}

constexpr const char* kGradebook = R"csv(Student,ID,SIS User ID,SIS Login ID,Section,Bot (771)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Hassan, Ali",4413,4414,ali,CS1,1
"Tan, Mei",4414,0077,mei,CS1,2
"Nair, Ravi",4415,0078,ravi,CS1,3
"Étudiant, Test",4999,,7c1f0b9e2d6a4c58b3e1f07a9d2c6e4b5a8f3d10,CS1,
)csv";

TEST(Roster, IsCanvassGradebookWithoutTheRowsThatAreNoStudents) {
  EXPECT_THAT(teams_in(kGradebook), ElementsAre("Hassan, Ali|1", "Tan, Mei|2", "Nair, Ravi|3"));
  const std::string hash(39, 'a');
  EXPECT_THAT(teams_in("LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\n"
                       "Tan,Mei,1," +
                       hash + "1,A\nStudent,Test,2," + hash + "2,B\n"),
              ElementsAre("Mei Tan|A"));
}

TEST(Roster, TakesGroupsForTeamsOnlyWhereASiteMeansThem) {
  EXPECT_THAT(
      teams_in("name,canvas_user_id,group_name,sections\nAli,1,Kancil,a\nTan,2,,b\nTan,3,,c"),
      ElementsAre("Kancil|a", "Tan (2)|b", "Tan (3)|c"));
  EXPECT_THAT(teams_in("Identifier,Full name,Status,Group,Grade\nParticipant 1,Ali,,Kancil,a\n"
                       "Participant 2,Mei,,Default group,b\n"),
              ElementsAre("Kancil|a", "Mei|b"));
  EXPECT_THAT(teams_in("Identifier,Status,Grade\nParticipant 1,,a"),
              ElementsAre("Participant 1|a"));
  EXPECT_THAT(teams_in("name,group\nAli,Monday\nMei,Monday"),
              ElementsAre("Ali|Monday", "Mei|Monday"));
}

TEST(Roster, JoinsItsFilesByTheirIds) {
  // Ali's student number is Mei's number in Canvas, and a spreadsheet has dropped leading zeros.
  EXPECT_THAT(teams_in(kGradebook,
                       "name,canvas_user_id,user_id,group_name,sections\nMei,4414,,Kancil,m\n"
                       "Ravi,,78,Kancil,r\nNew Student,4500,,Buaya,n\n"),
              ElementsAre("Hassan, Ali|", "Kancil|m", "Kancil|r", "Buaya|n"));
  EXPECT_THAT(
      teams_in("team,email\nKancil,ALI@example.org", "Email address;name\nali@example.org;Ali"),
      ElementsAre("Kancil|Ali"));
  EXPECT_THAT(teams_in("id,name\n1.0,Tan\n'2,Tan", "id,note\n#1,a"),
              ElementsAre("Tan (1)|a", "Tan (2)|"));
  EXPECT_THAT(teams_in("name,id\nTan,1", "name,id\nTan,2"), ElementsAre("Tan (1)|1", "Tan (2)|2"));
}

TEST(Roster, RefusesAJoinThatIsUnclear) {
  for (const auto& [more, message] :
       {std::pair{"id,group\n4414,Kancil", "more.csv:2: this row's ids fit both"},
        {"email,team\nali@example.org,Kancil", "more.csv:2: no row of this file shares an id"},
        {"username,team\nali,Kancil\nmie,Kancil", "more.csv:3: nobody in"},
        {"username,name\nali,\nmie,Mei Tan", "more.csv:3: 'Mei Tan' is at"},
        {"username,team\nali,Kancil\nali,Buaya", "more.csv:3: this row gives the team 'Buaya'"}}) {
    EXPECT_THAT(teams_in(kGradebook, more), ElementsAre(HasSubstr(message)));
  }
}

TEST(Roster, InAnotherLanguageIsToldWhichColumnsToName) {
  EXPECT_THAT(teams_in("Kursliste\nVorname;Nachname;E-Mail-Adresse\nAli;Hassan;ali@example.org"),
              ElementsAre(testing::AllOf(HasSubstr("teams.csv:2:"),
                                         HasSubstr("'Vorname', 'Nachname' and 'E-Mail-Adresse'"),
                                         HasSubstr("'first name' and 'last name'"))));
}

TEST(Roster, KnowsATeamThatHasItsMembersName) {
  const test::TempFolder folder;
  const Roster roster =
      load_roster({folder.write("teams.csv", "team,name\nAli Hassan,\"Hassan, Ali\"\nKancil,Mei")});
  EXPECT_TRUE(roster.members[0].names_the_team);
  EXPECT_FALSE(roster.members[1].names_the_team);
}

TEST(Roster, CannotHaveATeamWhoseBotIsAReference) {
  const test::TempFolder folder;
  folder.write("teams.csv", "team\nKancil\n");
  const std::string file =
      folder.write("cup.yaml", "teams: [teams.csv]\nreferences: [{name: gold, submitted: Kancil}]");
  EXPECT_THAT(input_error([&] { load_contest(file); }), HasSubstr("is the bot of the team"));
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
        {"name,id\nAli,\nAli,", "teams.csv:3: 'Ali' is at "},
        {"name,id\n,7", "teams.csv:2: this row names no"},
        {"team,id\nKancil,1\nK\u0430ncil,2", "teams.csv:3: 'K\u0430ncil' looks like 'Kancil' at "},
        {"team,id\nKancil,1\nKanciI,2", "looks like"},
        {"name,id\nAli Hassan,1\nAli \u200B Hassan,2", "looks like"},
        {"team,id\n\u3164,1", "teams.csv:2: this team's name is blank"},
        {"name,id\nall,7", "teams.csv:2: 'all'"}}) {
    EXPECT_THAT(teams_in(bytes), ElementsAre(HasSubstr(message)));
  }
}

}  // namespace

}  // namespace congkak::arena
