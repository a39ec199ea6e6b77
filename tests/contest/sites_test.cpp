// Groups, times and grade files, as each course site writes and reads them.

#include <filesystem>

#include <fmt/format.h>

#include "tests/contest/lecturer.hpp"

namespace congkak::test {

namespace {

using testing::ElementsAre;

constexpr const char* kCanvasGradebook = R"(Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Hassan, Ali",4413,A1,ali@example.org,CS1
"Tan, Mei",4414,A2,mei@example.org,CS2
=Ravi,4415,A3,ravi@example.org,CS1
)";

constexpr const char* kCanvasGroups = R"(name,canvas_user_id,user_id,login_id,sections,group_name
"Hassan, Ali",4413,A1,ali@example.org,CS1,Kancil
"Tan, Mei",4414,A2,mei@example.org,CS2,Kancil
)";

constexpr const char* kMoodleWorksheet =
    R"csv(Identifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade","Last modified (submission)","Last modified (grade)"
"Participant 11","Ali Hassan",ali@example.org,"Submitted for grading",Kancil,,4.00,"Sunday, 1 March 2020, 11:59 PM",-
"Participant 12","Mei Tan",mei@example.org,"Submitted for grading",Kancil,,4.00,"Sunday, 1 March 2020, 11:59 PM",-
"Participant 13","Ravi Nair",ravi@example.org,"Submitted for grading - 1 min late",Buaya-2,,4.00,"Monday, March 2, 2020, 12:00 AM","Monday, March 9, 2020, 9:00 AM"
)csv";

class CourseSite : public Lecturer {
 protected:
  void configure_with(const std::string& keys) {
    configure(std::string(kSettings) + "zone: Asia/Kuala_Lumpur\n" + keys);
  }

  /// Submits a download with a bot in each file, and returns the warnings.
  std::string take(const Words& files, const Words& more = {}, const std::string& mark = "") const {
    std::filesystem::remove_all(folder() / "download");
    for (const std::string& file : files)
      folder().write("download/" + file, fmt::format("{}# {}{}", shell_bot(), file, mark));
    Words command{"submit", "--all", "download", "--config", "cup.yaml"};
    command.insert(command.end(), more.begin(), more.end());
    return congkak(command).err;
  }

  /// `Kancil 1 2020-03-01 23:59 +08:00`, for each team that has a version which is on time.
  Words on_time(bool with_times = false) const {
    Words teams;
    for (const Json& row : json({"teams", "--config", "cup.yaml"})) {
      if (row["version"].is_null()) continue;
      teams.push_back(fmt::format("{} {}{}", row["team"].get<std::string>(), row["version"].dump(),
                                  with_times ? " " + row["submitted"].get<std::string>() : ""));
    }
    return teams;
  }
};

TEST_F(CourseSite, CanvasGroupIsToldFromAStudentOnceItsExportIsThere) {
  folder().write("gradebook.csv", kCanvasGradebook);
  folder().write("groups.csv", kCanvasGroups);
  configure_with("teams: gradebook.csv");
  EXPECT_THAT(take({"kancil_4413_90001_bot.sh"}), HasSubstr("export of the groups"));
  ok({"teams", "invite", "--config", "cup.yaml"});
  configure_with("teams: [gradebook.csv, groups.csv]");
  EXPECT_THAT(take({"kancil_4413_90001_bot.sh"}), Not(HasSubstr("export of the groups")));
  EXPECT_THAT(take({"kancil_4415_90002_bot.sh"}), HasSubstr("matches =Ravi and Kancil"));
  EXPECT_THAT(on_time(), ElementsAre("Kancil 1"));
  ok({"teams", "invite", "--config", "cup.yaml"});
  EXPECT_EQ(sql("SELECT t.name, count(*) FROM person JOIN team t ON t.id = team_id GROUP BY 1 "
                "ORDER BY 2"),
            "'=Ravi,1\nKancil,2");
}

TEST_F(CourseSite, CanvasAnonymousFilesAreOneBotAndNobodysOnTheRoster) {
  folder().write("dl/anon_qX7bK_90001_bot.py", "import logic\n");
  folder().write("dl/anon_qX7bK_90002_logic.py", in_python());
  folder().write("dl/LATE_anon_Zr2mW_90003_bot.sh", shell_bot());
  configure_with("references: []");
  ok({"submit", "--all", "dl", "--config", "cup.yaml"});
  EXPECT_THAT(on_time(), ElementsAre("anon_qX7bK 1"));
  EXPECT_EQ(grades().at("anon_Zr2mW")["status"], "late");
  folder().write("gradebook.csv", kCanvasGradebook);
  configure_with("teams: gradebook.csv");
  EXPECT_THAT(congkak({"submit", "--all", "dl", "--config", "cup.yaml"}).err,
              HasSubstr("turn anonymous grading off"));
}

TEST_F(CourseSite, CanvasLeavesNumberedFilesTheirOwnNumbers) {
  const std::string bot = "for n in (1, 2): open(f'layer-{n}.txt')\n" + in_python();
  for (const std::string again : {"", "-1"}) {
    const auto file = [&](int number, const char* stem, const char* ending) {
      return fmt::format("ali_4413_9{}00{}_{}{}{}", again.size(), number, stem, again, ending);
    };
    const Json rows = json(submitting(
        {"--all", make_archive(folder() / "all.zip", {{file(1, "bot", ".py"), bot},
                                                      {file(2, "layer-1", ".txt"), "1"},
                                                      {file(3, "layer-2", ".txt"), "2"}})}));
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows[0]["version"], 1) << rows;
  }
}

TEST_F(CourseSite, CanvasLateWorkGetsItsTimeFromTheRosterOrAlone) {
  folder().write("gradebook.csv", kCanvasGradebook);
  folder().write("times.csv", "id,handed in\n4413,2020-03-02 08:00\n");
  configure_with("teams: [gradebook.csv, times.csv]\ndeadline: 2020-03-01 23:59");
  for (const char* team : {"Hassan, Ali", "Tan, Mei"})
    ok({"teams", "extend", team, "2020-03-02 09:00", "--past", "--config", "cup.yaml"});
  const Words all{"hassanali_LATE_4413_90001_a.sh", "tanmei_LATE_4414_90002_a.sh",
                  "ravi_4415_90003_a.sh"};
  EXPECT_THAT(take(all, {"--at", "2020-03-01 20:00"}),
              HasSubstr("marked the work of tanmei late, and does not say when"));
  take({all[1]}, {"--at", "2020-03-02 08:30"});
  take(all);
  EXPECT_THAT(on_time(true),
              ElementsAre("Hassan, Ali 1 2020-03-02 08:00 +08:00",
                          "Tan, Mei 1 2020-03-02 08:30 +08:00", "=Ravi 1 2020-03-01 20:00 +08:00"));
}

TEST_F(CourseSite, MoodleGroupsNumberIsNeverAStudents) {
  folder().write("teams.csv", kMoodleWorksheet);
  configure_with("teams: teams.csv");
  EXPECT_THAT(take({"Gajah_11_assignsubmission_file/a.sh"}), HasSubstr("matches nobody"));
  take({"Kancil_13_assignsubmission_file/a.sh"});
  EXPECT_THAT(on_time(), ElementsAre("Kancil 1"));
  configure_with("references: []");
  take({"Siti Nur_13_assignsubmission_file/a.sh"});
  EXPECT_THAT(on_time(), testing::IsSupersetOf({"Kancil 1", "Siti Nur 1"}));
}

TEST_F(CourseSite, OlderMoodleNamesTheGroupBeforeEachMember) {
  folder().write("teams.csv",
                 "team,name\nKancil,Ali Hassan\nKancil,Mei Tan\nBuaya-2,Ravi Nair-Lim\n");
  configure_with("teams: teams.csv");
  const std::string warnings = take({"Kancil-Ali Hassan_511_assignsubmission_file_/a.sh",
                                     "Kancil-Mei Tan_512_assignsubmission_file_/a.sh",
                                     "Buaya-2-Ravi Nair-Lim_513_assignsubmission_file_/a.sh"});
  EXPECT_THAT(on_time(), ElementsAre("Kancil 2", "Buaya-2 1"));
  EXPECT_THAT(warnings, HasSubstr("members of Kancil handed in different work"));
}

TEST_F(CourseSite, MoodleNumbersStudentsAfreshInTheNextAssignment) {
  folder().write("teams.csv", "name\nAli Hassan\n");
  configure_with("teams: teams.csv\ndeadline: 2020-03-01 23:59");
  EXPECT_THAT(take({"Ali Hassan_11_assignsubmission_file/a.sh"}), HasSubstr("counts as on time"));
  take({"Ali Hassan_311_assignsubmission_file/a.sh"});
  EXPECT_THAT(on_time(), ElementsAre("Ali Hassan 2"));
}

TEST_F(CourseSite, MoodlesWorksheetSaysWhenWorkCame) {
  folder().write("teams.csv", kMoodleWorksheet);
  configure_with("teams: teams.csv\ndeadline: 2020-03-01 23:59");
  const Words all{"Kancil_1_assignsubmission_file/a.sh", "Buaya-2_2_assignsubmission_file/a.sh"};
  EXPECT_THAT(take(all), Not(HasSubstr("older than this download")));
  EXPECT_THAT(on_time(true), ElementsAre("Kancil 1 2020-03-01 23:59 +08:00"));
  EXPECT_EQ(grades().at("Buaya-2")["submitted"], "2020-03-02 00:00 +08:00");
  EXPECT_THAT(take({all[0]}, {}, "changed"), HasSubstr("older than this download"));
  folder().write("teams.csv", "team,handed in\nKancil,2020-03-05 10:00\n");
  take({all[0]}, {}, "changed");
  EXPECT_THAT(on_time(), ElementsAre("Kancil 1"));
}

TEST_F(CourseSite, MoodlesLatenessHoldsWhereASpreadsheetSpoiltTheTime) {
  folder().write("teams.csv", "name\nAli\n");
  configure_with("teams: teams.csv\ndeadline: 2020-03-01 23:59");
  take({"Ali_11_assignsubmission_file/a.sh"});
  folder().write("teams.csv",
                 "Identifier,Full name,Status,Last modified (submission)\n"
                 "Participant 11,Ali,Submitted for grading - 2 days late,03/02/2020 10:00\n");
  EXPECT_THAT(take({"Ali_11_assignsubmission_file/a.sh"}), HasSubstr("cannot be read"));
  EXPECT_EQ(grades().at("Ali")["status"], "late");
}

TEST_F(CourseSite, BlackboardsReceiptNamesItsZone) {
  const auto submit = [&](const std::string& zone, const std::string& contests_zone) {
    const std::string start = fmt::format("{0}/Task_{0}_attempt_2027-07-01-23-30-00", zone);
    // A student cannot choose their own time by what they call a file.
    folder().write(start + "_a_b_attempt_2020-01-01-00-00-00_bot.sh", shell_bot());
    folder().write(start + ".txt", fmt::format("Name: A ({0})\nAssignment: Task\nDate Submitted: "
                                               "Thursday, July 1, 2027 11:30:00 PM {0}\n",
                                               zone));
    configure(fmt::format("{}zone: {}", kSettings, contests_zone));
    return congkak({"submit", "--all", zone, "--config", "cup.yaml"}).err;
  };
  EXPECT_THAT(submit("CST", "UTC"), HasSubstr("several zones"));
  submit("CST", "Asia/Shanghai");
  submit("BST", "Europe/London");
  submit("MYT", "UTC");
  submit("PST", "Asia/Manila");
  EXPECT_THAT(submit("MESZ", "UTC"), HasSubstr("zone MESZ is unknown"));
  EXPECT_THAT(on_time(true),
              ElementsAre("BST 1 2027-07-01 22:30 +00:00", "CST 1 2027-07-01 15:30 +00:00",
                          "MESZ 1 2027-07-01 23:30 +00:00", "MYT 1 2027-07-01 15:30 +00:00",
                          "PST 1 2027-07-01 15:30 +00:00"));
}

TEST_F(CourseSite, BrightspacesSubmissionsAreOneStudentsVersionsInOrder) {
  folder().write("teams.csv",
                 "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
                 "#20412,#ali,Hassan,Ali,#\n#7,#mei,Tan,Mei,#\n#8,#jo,Smit,Jo,#\n");
  configure_with("teams: teams.csv");
  const std::string said =
      take({"20411-88123 - Ali Hassan - Mar 1, 2027 1052 PM/a.sh",
            "20411-88123 - Ali Hassan - Mar 1, 2027 905 AM/a.sh",
            "20412-88123 - Mei Tan - 28 February, 2027 1205 AM - a - b.sh",
            "20413-88123 - Jo Smit - 1 maart 2027 0905/a.sh",
            "20413-88123 - Jo Smit - 28 februari 2027 0905/a.sh", "index.html"});
  EXPECT_THAT(on_time(true), ElementsAre("Ali Hassan 2 2027-03-01 22:52 +08:00",
                                         "Mei Tan 1 2027-02-28 00:05 +08:00"));
  EXPECT_THAT(said, AllOf(HasSubstr(" 2 refused"), HasSubstr("set Brightspace to English")));
}

TEST_F(CourseSite, AReferenceSwallowsNoTeam) {
  configure_with("references: [{name: gold, command: congkak-bot-random}]");
  take({"gold_4413_90001_a.sh", "silver.sh"});
  EXPECT_THAT(on_time(), ElementsAre("gold (4413) 1", "silver 1"));
  configure_with("references: [{name: silver, command: congkak-bot-random}]");
  const Finished refused = congkak({"grades", "--config", "cup.yaml"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("'silver' is both a team and a reference"));
}

/// The reference crashes, so a team that plays gets all of the 4.5 marks.
class SiteGrades : public CourseSite {
 protected:
  void configure_marks(const std::string& teams) {
    configure_with("teams: " + teams +
                   "\nreferences: [{name: bronze, command: 'false'}]"
                   "\nstages: [{name: grading, format: gauntlet, games: 2, marks: {bronze: 4.5}}]");
  }

  Finished grades_as(const std::string& format) const {
    return congkak({"grades", "--config", "cup.yaml", "--format", format});
  }
};

TEST_F(SiteGrades, GoBackToCanvasAndToEachPerson) {
  folder().write("gradebook.csv", kCanvasGradebook);
  folder().write("groups.csv", kCanvasGroups);
  configure_marks("[gradebook.csv, groups.csv]");
  take({"kancil_4413_90001_bot.sh"});
  const Finished early = grades_as("canvas");
  EXPECT_THAT(early.out, Not(HasSubstr("Hassan")));
  EXPECT_THAT(early.err, HasSubstr("left out: Kancil"));
  ok({"run", "cup.yaml"});
  EXPECT_EQ(grades_as("canvas").out, R"(Student,ID,SIS User ID,SIS Login ID,Section,cup
"Hassan, Ali",4413,A1,ali@example.org,CS1,4.5
"Tan, Mei",4414,A2,mei@example.org,CS2,4.5
'=Ravi,4415,A3,ravi@example.org,CS1,0
)");
  const auto people = by("person", json({"grades", "--by", "person", "--config", "cup.yaml"}));
  ASSERT_EQ(people.size(), 3U);
  const Json& mei = people.at("Tan, Mei");
  EXPECT_EQ(Json({mei["team"], mei["mark"], mei["ID"], mei["Section"]}),
            Json({"Kancil", 4.5, "4414", "CS2"}));
}

TEST_F(SiteGrades, GoBackToMoodleByItsWorksheetOrByAddress) {
  folder().write("teams.csv", kMoodleWorksheet);
  configure_marks("teams.csv");
  take({"Kancil_1_assignsubmission_file/a.sh"});
  ok({"run", "cup.yaml"});
  const Finished worksheet = grades_as("moodle");
  EXPECT_EQ(worksheet.out, R"(Identifier,Email address,Full name,Grade,Last modified (grade)
Participant 11,ali@example.org,Ali Hassan,4.5,
Participant 12,mei@example.org,Mei Tan,4.5,
Participant 13,ravi@example.org,Ravi Nair,0,"Monday, March 9, 2020, 9:00 AM"
)");
  EXPECT_THAT(worksheet.err, HasSubstr("above the assignment's maximum"));

  folder().write("teams.csv", "team,name,id,email\nKancil,Ali,1,ali@example.org\nKancil,Mei,2,\n");
  const Finished by_address = grades_as("moodle");
  EXPECT_EQ(by_address.out, "Email address,Full name,Grade\nali@example.org,Ali,4.5\n");
  EXPECT_THAT(by_address.err, HasSubstr("the id that the site needs: Mei"));
  EXPECT_THAT(grades_as("canvas").err, HasSubstr("Canvas finds people by its own ids"));
}

TEST_F(CourseSite, EachPersonIsInvitedWithTheirTeamsLink) {
  folder().write("gradebook.csv", kCanvasGradebook);
  folder().write("groups.csv", kCanvasGroups);
  configure_with("teams: [gradebook.csv, groups.csv]");
  Words invite{"teams",    "invite",   "--by",   "person",
               "--config", "cup.yaml", "--site", "example.org"};
  EXPECT_EQ(congkak(invite).status, 2);
  invite.back() = "https://example.org/";
  const auto people = by("email", json(invite));
  ASSERT_EQ(people.size(), 3U);
  const Json& ali = people.at("ali@example.org");
  const std::string token = ali["token"];
  EXPECT_EQ(ali["link"], "https://example.org/#/me?token=" + token);
  EXPECT_EQ(people.at("mei@example.org")["link"], ali["link"]);
  EXPECT_NE(people.at("ravi@example.org")["link"], ali["link"]);
  EXPECT_THAT(congkak(invite).err, HasSubstr("have a token already"));
  invite.emplace_back("--reset");
  EXPECT_NE(by("email", json(invite)).at("ali@example.org")["link"], ali["link"]);
}

}  // namespace

}  // namespace congkak::test
