#include "tests/hosting/hosted_cup.hpp"
#include "tests/support/shell_bot.hpp"

namespace congkak::test {
namespace {

using HostedCheck = HostedCup;

TEST_F(HostedCheck, RefusesABotThatIsTooSlowForTheContestAndKeepsTheWorkingOne) {
  prepare();
  folder().write("cup.yaml",
                 "time: {move_ms: 100}\nrules: holes=4,seeds=3\n" + std::string(kHosting));
  start_host();
  EXPECT_EQ(upload(blue, shell_bot(), "bot.sh")["version"], 1);
  const Json slow = upload(blue, shell_bot("sleep 0.5"), "bot.sh");
  EXPECT_EQ(slow["state"], "refused");
  EXPECT_THAT(slow.dump(), HasSubstr("too slow"));
  EXPECT_EQ(got(blue, "GET /api/team")["versions"].size(), 1);
}

}  // namespace
}  // namespace congkak::test
