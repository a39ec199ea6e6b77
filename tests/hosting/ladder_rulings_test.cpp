#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

using LadderRulings = HostedCup;

TEST_F(LadderRulings, TheStoredLadderKnowsWhatItOwesAndWhoPlaysIt) {
  open();
  upload(blue, in_python("blue"));
  await_ladder(blue, 1);
  host->signal(SIGINT);
  host->wait();

  ok({"disqualify", "Blue"});
  EXPECT_THAT(ok({"disqualify", "Blue", "--undo"}), Not(HasSubstr("missing")));
  EXPECT_EQ(sql("SELECT format, finished NOT NULL FROM tournaments"), "ladder,1");

  const long games = count_games();
  EXPECT_THAT(ok({"void", "1"}), HasSubstr("`congkak host` plays the games that are missing"));
  start_host();
  await_ladder(blue, 1);
  EXPECT_EQ(count_games(), games + 1);
}

}  // namespace
}  // namespace congkak::test
