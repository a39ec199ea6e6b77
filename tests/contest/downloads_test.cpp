// A course site's download, as Moodle, Canvas and Blackboard name its files.

#include <csignal>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "tests/contest/lecturer.hpp"

namespace congkak::test {

namespace {

class Downloads : public Lecturer {
 protected:
  Words take(const Words& files, const Words& more = {}) const {
    std::filesystem::remove_all(folder() / "download");
    for (const std::string& file : files)
      folder().write("download/" + file, shell_bot() + "# " + file);
    Words command = submitting({"--all", "download"});
    command.insert(command.end(), more.begin(), more.end());
    Words names;
    for (const Json& row : json(command))
      names.push_back(fmt::format("{} {}", row["bot"].get<std::string>(), row["version"].dump()));
    return names;
  }
};

TEST_F(Downloads, OneStudentIsOneBotAndNamesakesStayApart) {
  const std::string long_name(70, 'W');
  EXPECT_EQ(
      take({"Ali Hassan_1001_assignsubmission_file_/bot.sh",
            "Boon_1002_assignsubmission_file/bot.sh", "Cy_1003_assignsubmission_file_bot.sh",
            "Cy_1003_assignsubmission_file_notes.pdf", "Tan Wei_1004_assignsubmission_file_/a.sh",
            "Tan Wei_1005_assignsubmission_file_/a.sh",
            long_name + "_1006_assignsubmission_file_/a.sh"}),
      (Words{"Ali Hassan 1", "Boon 1", "Cy 1", "Tan Wei (1004) 1", "Tan Wei (1005) 1",
             long_name.substr(0, 64) + " 1"}));
  EXPECT_EQ(
      take({"Ali Hassan_1001_assignsubmission_file_/new.sh",
            "Boon_1009_assignsubmission_file_/bot.sh", "Tan Wei_1005_assignsubmission_file_/b.sh"}),
      (Words{"Ali Hassan 2", "Boon (1009) 1", "Tan Wei (1005) 2"}));
}

TEST_F(Downloads, CanvasFilesGetTheirNamesBackAndAnOldDownloadChangesNothing) {
  folder().write("first/hassanali_4413_90004_bot.py", "import logic\n");
  folder().write("first/hassanali_4413_90005_logic.py", in_python("one"));
  folder().write("second/hassanali_4413_90077_bot-1.py", "import logic\n");
  folder().write("second/hassanali_4413_90078_logic-1.py", in_python("two"));
  for (const char* download : {"first", "second", "first"}) ok(submitting({"--all", download}));
  EXPECT_EQ(code_of("hassanali"), "code=two");
  EXPECT_EQ(sql("SELECT count(*) FROM submissions"), "2");
}

TEST_F(Downloads, ABotUnderItsWholeFileNameKeepsIt) {
  ok(submitting({folder().write("hassanali_4413_90004_bot.sh", shell_bot()), "--name",
                 "hassanali_4413_90004_bot"}));
  EXPECT_EQ(take({"hassanali_4413_90077_bot-1.sh"}), Words{"hassanali_4413_90004_bot 2"});
}

TEST_F(Downloads, BlackboardsAttemptsAreTimedAndAnExtensionLetsOneIn) {
  folder().write("teams.csv", "Last Name,First Name,Username\nHassan,Ali,abc_12\n");
  configure(std::string(kSettings) + "teams: teams.csv\ndeadline: 2027-03-01 12:00:00 +08:00");
  const std::string early = "Task 2_abc_12_attempt_2027-03-01-12-00-00",
                    late = "Task 2_abc_12_attempt_2027-03-01-12-00-01";
  for (const std::string& attempt : {early, late}) {
    folder().write(fmt::format("bb/{}_mangled.bin", attempt),
                   in_python(attempt.substr(attempt.size() - 2)));
    folder().write(fmt::format("bb/{}.txt", attempt),
                   fmt::format("Name: Ali Hassan (abc_12)\r\n\r\nFiles:\r\n\tOriginal filename: "
                               "bot.py\r\n\tFilename: {}_mangled.bin\r\n",
                               attempt));
  }
  EXPECT_THAT(congkak({"submit", "--all", "bb", "--config", "cup.yaml"}).err,
              HasSubstr("Ali Hassan: version 2 is late"));
  EXPECT_EQ(grades().at("Ali Hassan")["submitted"], "2027-03-01 12:00 +08:00");
  EXPECT_THAT(
      ok({"teams", "extend", "Ali Hassan", "2027-03-02 09:00", "--past", "--config", "cup.yaml"}),
      HasSubstr("2027-03-02 09:00 +08:00"));
  EXPECT_EQ(grades().at("Ali Hassan")["version"], 2);
  ok({"teams", "final", "Ali Hassan@1", "--config", "cup.yaml"});
  EXPECT_EQ(grades().at("Ali Hassan")["version"], 1);
}

TEST_F(Downloads, WhoeverTheRosterLacksIsReported) {
  folder().write(
      "teams.csv",
      "team,name,id\nBlue,Jos\u00E9 Lim,\nBlue,Siti Nur,\nRed,Tan Wei,\nGreen,Someone Else,4001\n");
  configure(std::string(kSettings) + "teams: teams.csv");
  EXPECT_EQ(take({"limjose_11_90001_a.sh", "nursiti_12_90002_a.sh", "married_4001_90003_a.sh",
                  "weitan_13_90004_a.sh", "weitan_14_90005_a.sh", "stranger_15_90006_a.sh"},
                 {"--config", "cup.yaml"}),
            (Words{"Blue 1", "Green 1", "Blue 2", "stranger 1", "weitan (13) 1", "weitan (14) 1"}));
  EXPECT_THAT(congkak({"submit", "--all", "download", "--config", "cup.yaml"}).err,
              AllOf(HasSubstr("'stranger_15_90006_a.sh' matches nobody"),
                    HasSubstr("but so has another student")));
  EXPECT_THAT(congkak({"grades", "--config", "cup.yaml"}).err,
              HasSubstr("stranger, weitan (13) and weitan (14)"));
  folder().write("teams.csv", "team,id\nBlue,11\nBlue,12\nRed,13\nGreen,4001\nGold,14\nGold,15\n");
  ok({"submit", "--all", "download", "--config", "cup.yaml"});
  EXPECT_THAT(congkak({"grades", "--config", "cup.yaml"}).err, Not(HasSubstr("not on the roster")));
}

/// Students 0 to 19 have a bot in time. Those from 20 on are late, broken or missing.
class WholeClass : public Lecturer, public testing::WithParamInterface<std::string> {
 protected:
  static std::string name_of(int student) {
    return fmt::format("Zo\u00EB {}", static_cast<char>('A' + student % 26)) +
           (student < 26 ? "a" : "b");
  }

  static Packed entry_of(int student) {
    const std::string code = std::to_string(student);
    if (student >= 23)
      return student % 2 == 0 ? Packed{"bot.py", "import no" + code}
                              : Packed{"bot.c", "int main() { oops" + code + " }"};
    if (student == 0) return {"bot.rs", in_rust(code)};
    if (student == 1) return {"Bot.java", in_java(code)};
    if (student < 4) return {"bot.js", in_javascript(code)};
    if (student < 7) return {"bot.py", in_python(code)};
    return {"bot.c", in_c(code)};
  }

  static bool is_late(int student) { return student >= 20 && student < 23; }

  static std::string path_of(int student, const std::string& file) {
    if (GetParam() == "moodle")
      return fmt::format("{}_{}_assignsubmission_file_/{}", name_of(student), 1000 + student, file);
    if (GetParam() == "canvas")
      return fmt::format("{}zoe_{}{}_{}_{}", name_of(student).substr(5),
                         is_late(student) ? "LATE_" : "", 4400 + student, 90000 + student, file);
    return fmt::format("Task 2_zoe{}_attempt_2027-03-0{}-10-52-33_{}", student,
                       is_late(student) ? 2 : 1, file);
  }

  void submit_class() const {
    std::string roster = "name;email;section\r\n";
    std::vector<Packed> download, afterwards;
    for (int student = 0; student < 30; ++student) {
      roster +=
          fmt::format("{};zoe{}@example.edu;=S{}\r\n", name_of(student), student, student % 2);
      Packed entry = entry_of(student);
      if (student % 4 == 3)
        entry = {"work.zip", contents(make_archive(folder() / "own.zip",
                                                   {{"work/" + entry.path, entry.content}}))};
      // Moodle's download does not tell who was late.
      if (student < 29)
        (is_late(student) && GetParam() == "moodle" ? afterwards : download)
            .push_back({path_of(student, entry.path), entry.content});
    }
    folder().write("teams.csv", roster);
    const Finished done =
        congkak({"submit", "--all", make_archive(folder() / "download.zip", download), "--config",
                 "cup.yaml"});
    EXPECT_THAT(done.err, HasSubstr(" 6 refused")) << done.out;
    if (!afterwards.empty())
      ok({"submit", "--all", make_archive(folder() / "late.zip", afterwards), "--config",
          "cup.yaml", "--at", "2027-03-02 08:00"});
  }
};

TEST_P(WholeClass, GoesFromItsDownloadToGradesThoughEachStageIsKilled) {
  configure(std::string(kSettings) + R"(teams: teams.csv
deadline: 2027-03-01 23:59 +08:00
references: [{name: bronze, command: congkak-bot-random}, {name: silver, command: congkak-bot-greedy}]
stages:
  - {name: grading, format: gauntlet, games: 40}
  - {name: groups, games: 10, top: 12}
  - {name: final, format: knockout, top: 4, games: 600}
)");
  submit_class();
  for (const std::string stage : {"grading", "groups", "final"}) {
    const auto running = start({"run", "cup.yaml"});
    const std::string of_stage = " FROM tournaments WHERE name = 'cup/" + stage + "'";
    ASSERT_TRUE(eventually([&] { return sql("SELECT games > 0" + of_stage) == "1"; }))
        << running->err();
    running->signal(SIGKILL);
    EXPECT_EQ(running->wait().status, 128 + SIGKILL);
  }
  ok({"run", "cup.yaml"});
  ok({"verify"});
  EXPECT_EQ(sql("SELECT name, bots, games = planned FROM tournaments"),
            "cup/grading,22,1\ncup/groups,12,1\ncup/final,4,1");
  EXPECT_EQ(sql("SELECT count(*) FROM games WHERE tournament = 'cup/grading'"), "1600");

  const auto sheet = grades();
  ASSERT_EQ(sheet.size(), 30U);
  std::multiset<int> places;
  for (int student = 0; student < 30; ++student) {
    const Json& row = sheet.at(name_of(student));
    EXPECT_EQ(row["status"], student < 20       ? "played"
                             : is_late(student) ? "late"
                             : student < 29     ? "refused"
                                                : "missing")
        << row;
    EXPECT_EQ(row["section"], student % 2 == 0 ? "=S0" : "=S1");
    EXPECT_EQ(row["scores"].size(), student < 20 ? 2U : 0U);
    if (student < 20) places.insert(row["place"].get<int>());
  }
  EXPECT_EQ(std::vector(places.begin(), std::next(places.begin(), 5)),
            (std::vector{1, 2, 3, 3, 5}));
  EXPECT_THAT(ok({"grades", "--config", "cup.yaml", "--format", "excel"}),
              AllOf(testing::StartsWith("\xEF\xBB\xBFteam,"), HasSubstr("Zo\u00EB Aa"),
                    HasSubstr(",'=S0")));
}

INSTANTIATE_TEST_SUITE_P(Sites, WholeClass, testing::Values("moodle", "canvas", "blackboard"));

}  // namespace

}  // namespace congkak::test
