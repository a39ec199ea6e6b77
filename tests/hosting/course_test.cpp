#include <sstream>

#include <fmt/format.h>

#include "arena/common/moment.hpp"
#include "tests/hosting/hosted_cup.hpp"
#include "tests/hosting/plain_congkak.hpp"

namespace congkak::test {
namespace {

constexpr int kGroups = 10, kMembers = 3;
constexpr Habit kBronze{22}, kSilver{10};
constexpr int kWrongSeeds = 3, kRightSeeds = 4;

/// The groups to which something happens.
enum Group : std::uint8_t {
  kLateForMilestone = 1,
  kChoosesLateWork,
  kExcused,
  kUploadsToHost,
  kRenamed,
  kDisqualified,
  kSendsNothing,
  kOnlyMilestone,
  kOnlyLateWork,
};

Habit first_work(int group) { return {8 + group}; }
Habit final_work(int group) { return {18 + group}; }
constexpr Habit kUploadedWork{28};

/// What a group has for each stage.
struct Work {
  std::optional<Habit> milestone, gauntlet, ranked;
  int milestone_days = 0, gauntlet_days = 0;
};

Work work_of(int group) {
  const Habit first = first_work(group), last = final_work(group);
  switch (group) {
    case kLateForMilestone: return {first, last, last, 1, 0};
    case kChoosesLateWork: return {first, last, first, 0, 2};
    case kUploadsToHost: return {first, kUploadedWork, kUploadedWork};
    case kDisqualified:
    case kSendsNothing: return {};
    case kOnlyMilestone: return {first, first, first};
    case kOnlyLateWork: return {std::nullopt, last, std::nullopt, 0, 1};
    default: return {first, last, last};
  }
}

double ranked_mark(int group, int seeds) {
  std::map<int, int> balances;
  for (int one = 0; one < kGroups; ++one) {
    for (int other = 0; other < kGroups; ++other) {
      const auto own = work_of(one).ranked, theirs = work_of(other).ranked;
      if (own && theirs) balances[one] += balance_of_pair(seeds, *own, *theirs);
    }
  }
  if (!balances.contains(group)) return 0;
  const auto ahead = std::ranges::count_if(
      balances, [&](const auto& other) { return other.second > balances.at(group); });
  return 5 - 4 * static_cast<double>(ahead) / static_cast<double>(balances.size() - 1);
}

/// By the rules of the course, without congkak. The milestone keeps the wrong number of seeds.
double expected_mark(int group, int seeds) {
  const Work work = work_of(group);
  const auto beats = [](int with, std::optional<Habit> own, Habit reference) {
    return own && balance_of_pair(with, *own, reference) > 0 ? 1 : 0;
  };
  return 5 * beats(kWrongSeeds, work.milestone, kBronze) * (1 - 0.1 * work.milestone_days) +
         (4 * beats(seeds, work.gauntlet, kBronze) + 6 * beats(seeds, work.gauntlet, kSilver)) *
             (1 - 0.1 * work.gauntlet_days) +
         ranked_mark(group, seeds);
}

/// A whole course, with the files of the site that the parameter names.
class Course : public HostedCup, public testing::WithParamInterface<std::string> {
 protected:
  static bool is_canvas() { return GetParam() == "canvas"; }
  static std::string email(int person) { return fmt::format("s{}@example.org", person); }

  void SetUp() override {
    for (int group = 0; group < kGroups; ++group) names.push_back(fmt::format("Group {}", group));
    folder().write_executable("bronze.sh", kBronze.as_bot());
    folder().write_executable("silver.sh", kSilver.as_bot());
    describe(kWrongSeeds);
  }

  void describe(int seeds) const {
    configure(fmt::format(R"(name: cup
teams: {0}
zone: Asia/Kuala_Lumpur
deadline: 2020-03-01 23:59
late: {{days: 2, penalty: 10}}
rules: holes=4,seeds={1},opening=sequential
time: {{move_ms: 60000, startup_ms: 60000}}
games: 2
ladder: {{games: 2}}
references: [{{name: bronze, command: ./bronze.sh}}, {{name: silver, command: ./silver.sh}}]
stages:
  - {{name: week2, format: gauntlet, deadline: 2020-02-01 23:59, marks: {{bronze: 5}},
     rules: "holes=4,seeds={2},opening=sequential"}}
  - {{name: grading, format: gauntlet, marks: {{bronze: 4, silver: 6}}}}
  - {{name: groups, marks: {{first: 5, last: 1}}}}
)",
                          is_canvas() ? "[gradebook.csv, groups.csv]" : "worksheet.csv", seeds,
                          kWrongSeeds));
  }

  /// A group's work for an assignment. Both forms of its time are in the course's zone.
  struct Sent {
    Habit work;
    std::string time, moodle_time;
    bool is_late = false;
  };
  using Assignment = std::map<int, Sent>;

  /// Moodle numbers the participants of each assignment afresh, from `first_id`.
  void export_roster(const Assignment& sent, int first_id) const {
    std::string gradebook =
        "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n";
    std::string groups = "name,canvas_user_id,user_id,login_id,sections,group_name\n";
    std::string worksheet =
        "Identifier,\"Full name\",\"Email address\",Status,Group,Grade,\"Maximum Grade\","
        "\"Last modified (submission)\",\"Last modified (grade)\"\n";
    for (int person = 0; person < kGroups * kMembers; ++person) {
      const int group = person % kGroups;
      const std::string who = fmt::format("\"Number{0}, Student\",{1},A{0},{2},CS1", person,
                                          4400 + person, email(person));
      gradebook += who + "\n";
      groups += fmt::format("{},{}\n", who, names[group]);
      const bool has_sent = sent.contains(group);
      worksheet +=
          fmt::format("\"Participant {}\",\"Student Number{}\",{},\"{}\",\"{}\",,20.00,\"{}\",-\n",
                      first_id + person, person, email(person),
                      has_sent ? "Submitted for grading" : "No submission", names[group],
                      has_sent ? sent.at(group).moodle_time : "-");
    }
    folder().write(
        "gradebook.csv",
        gradebook + "\"Student, Test\",9999,,0123456789abcdef0123456789abcdef01234567,CS1\n");
    folder().write("groups.csv", groups);
    folder().write("worksheet.csv", worksheet);
  }

  /// Canvas gives no times, so each late file is taken in again, with the time that the site shows.
  void take_in(const Assignment& sent, int first_id, const std::string& deadline) const {
    export_roster(sent, first_id);
    const std::string download = "download" + std::to_string(first_id);
    std::map<std::string, std::string> late_folders;
    for (const auto& [group, one] : sent) {
      const std::string file =
          is_canvas() ? fmt::format("group{}{}_{}_{}_bot.sh", group, one.is_late ? "_LATE" : "",
                                    4400 + kGroups + group, 90'000 + first_id + group)
                      : fmt::format("{}_{}_assignsubmission_file/bot.sh", names[group], 70 + group);
      folder().write(fmt::format("{}/{}", download, file), one.work.as_bot());
      if (!is_canvas() || !one.is_late) continue;
      const std::string own = fmt::format("{}-{}", download, group);
      folder().write(fmt::format("{}/{}", own, file), one.work.as_bot());
      late_folders[own] = one.time;
    }
    is_canvas() ? in_cup({"submit", "--all", download, "--at", deadline})
                : in_cup({"submit", "--all", download});
    for (const auto& [own, time] : late_folders) in_cup({"submit", "--all", own, "--at", time});
  }

  std::string in_cup(Words words) const {
    words.insert(words.end(), {"--config", "cup.yaml"});
    return ok(words);
  }

  /// Each person's mark in the file for the site's import.
  std::map<int, double> imported_marks() const {
    std::istringstream file(in_cup({"grades", "--format", GetParam()}));
    std::string line;
    std::getline(file, line);
    EXPECT_THAT(line, HasSubstr(is_canvas() ? "Student,ID,SIS User ID,SIS Login ID,Section,cup"
                                            : "Identifier,Email address,Full name,Grade"));
    std::map<int, double> marks;
    while (std::getline(file, line)) {
      const int person = std::stoi(line.substr(line.rfind(",s", line.find('@')) + 2));
      const std::string before_mark = is_canvas() ? ",CS1," : fmt::format(" Number{},", person);
      const std::size_t at = line.find(before_mark);
      EXPECT_THAT(line, HasSubstr(is_canvas() ? fmt::format(",{},", 4400 + person)
                                              : fmt::format("Participant {},", 200 + person)));
      EXPECT_TRUE(marks.emplace(person, std::stod(line.substr(at + before_mark.size()))).second);
    }
    return marks;
  }

  void expect_marks(int seeds) const {
    const auto marks = imported_marks();
    EXPECT_EQ(marks.size(), std::size_t{kGroups} * kMembers);
    for (const auto& [person, mark] : marks)
      EXPECT_NEAR(mark, expected_mark(person % kGroups, seeds), 0.0051) << "person " << person;
  }

  static Assignment milestone() {
    Assignment sent;
    for (int group = 0; group < kGroups; ++group)
      sent[group] = {first_work(group), "", "Saturday, 1 February 2020, 11:59 PM"};
    sent[kLateForMilestone] = {first_work(kLateForMilestone), "2020-02-02 00:05",
                               "Sunday, 2 February 2020, 12:05 AM", true};
    sent.erase(kSendsNothing);
    sent.erase(kOnlyLateWork);
    return sent;
  }

  static Assignment final_assignment() {
    Assignment sent;
    for (int group = 0; group < kGroups; ++group)
      sent[group] = {final_work(group), "", "Sunday, 1 March 2020, 9:30 PM"};
    sent[kOnlyLateWork] = {final_work(kOnlyLateWork), "2020-03-02 23:00",
                           "Monday, 2 March 2020, 11:00 PM", true};
    sent[kChoosesLateWork] = {final_work(kChoosesLateWork), "2020-03-03 08:00",
                              "Tuesday, 3 March 2020, 8:00 AM", true};
    sent[kExcused] = {final_work(kExcused), "2020-03-06 10:00", "Friday, 6 March 2020, 10:00 AM",
                      true};
    sent.erase(kSendsNothing);
    sent.erase(kOnlyMilestone);
    return sent;
  }

  /// One group has an extension that is still open. It uploads, and the host is killed at once.
  void host_until_killed() {
    const std::string& group = names[kUploadsToHost];
    in_cup({"teams", "extend", group, "2900-01-01 12:00"});
    const std::string token = json({"teams", "invite", group, "--config", "cup.yaml"})[0]["token"];
    blue = red = organiser = token;  // HostedCup checks that the log shows no token.
    start_host();
    ASSERT_TRUE(eventually([&] { return host->err().find("are played") != std::string::npos; }))
        << host->err();
    for (const auto& [team, row] : grades())
      EXPECT_EQ(row["marks"]["grading"].is_null(), team == group) << row;
    EXPECT_EQ(imported_marks().size(), 0U);

    got(token, "POST /api/submissions?file=bot.sh", kUploadedWork.as_bot());
    host->signal(SIGKILL);
    host->wait();
    host.reset();
    const std::int64_t now = arena::unix_now();
    in_cup({"teams", "extend", group, arena::utc_text(now) + " UTC", "--past"});
    ASSERT_TRUE(eventually([&] { return arena::unix_now() > now; }));
  }

  Words names;
};

/// Otherwise the course would pass with a penalty, a version or a rule that was wrong.
TEST(CourseScript, EachEventChangesAMark) {
  const auto wins = [](int seeds, Habit own) {
    return std::pair(balance_of_pair(seeds, own, kBronze) > 0,
                     balance_of_pair(seeds, own, kSilver) > 0);
  };
  EXPECT_TRUE(wins(kWrongSeeds, first_work(kLateForMilestone)).first);
  EXPECT_TRUE(wins(kWrongSeeds, first_work(kDisqualified)).first);
  EXPECT_NE(wins(kRightSeeds, final_work(kOnlyLateWork)), std::pair(false, false));
  EXPECT_NE(wins(kRightSeeds, final_work(kChoosesLateWork)), std::pair(false, false));
  for (const int group : {kChoosesLateWork, kExcused})
    EXPECT_NE(wins(kRightSeeds, final_work(group)), wins(kRightSeeds, first_work(group)));
  EXPECT_NE(wins(kRightSeeds, kUploadedWork), wins(kRightSeeds, final_work(kUploadsToHost)));
  EXPECT_NE(expected_mark(kRenamed, kWrongSeeds), expected_mark(kRenamed, kRightSeeds));
}

TEST_P(Course, ThirtyPeopleGetTheMarksThatTheyEarned) {
  take_in(milestone(), 100, "2020-02-01 23:59");
  take_in(final_assignment(), 200, "2020-03-01 23:59");
  in_cup({"teams", "extend", names[kExcused], "2020-03-06 12:00", "--past"});
  in_cup({"teams", "final", names[kChoosesLateWork] + "@2"});
  host_until_killed();

  in_cup({"teams", "rename", names[kRenamed], "Kancil"});
  names[kRenamed] = "Kancil";
  export_roster(final_assignment(), 200);
  in_cup({"disqualify", names[kDisqualified], "--note", "copied"});
  ok({"run", "cup.yaml"});
  expect_marks(kWrongSeeds);

  describe(kRightSeeds);
  EXPECT_EQ(imported_marks().size(), std::size_t{kMembers}) << "only the disqualified have marks";
  for (const std::string stage : {"cup/grading", "cup/groups"}) in_cup({"redo", stage});
  ok({"run", "cup.yaml"});
  expect_marks(kRightSeeds);
  EXPECT_EQ(grades().at("Kancil")["version"], 2);
  EXPECT_EQ(sql("SELECT count(*) FROM faults"), "0");
  ok({"verify"});
}

INSTANTIATE_TEST_SUITE_P(Sites, Course, testing::Values("canvas", "moodle"));

}  // namespace
}  // namespace congkak::test
