#include <gmock/gmock.h>

#include "arena/config/contest_file.hpp"
#include "engine/rules/text.hpp"
#include "tests/config/fixture.hpp"

namespace congkak::arena {

namespace {

using testing::HasSubstr;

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
