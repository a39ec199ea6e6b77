#include "tests/hosting/hosted_cup.hpp"
#include "tests/support/skip.hpp"

namespace congkak::test {
namespace {

class Checking : public HostedCup {
 protected:
  /// An archive of a good bot, with this shell script as its build.
  std::string built_by(const std::string& script) const {
    folder().write("entry/bot.py", in_python());
    folder().write("entry/build.sh", script);
    folder().write("entry/bot.yaml", "build: sh build.sh\ncommand: python3 bot.py\n");
    return shell("tar -cf - entry").out;
  }
  Json send(const std::string& token, const std::string& archive) const {
    return got(token, "POST /api/submissions?file=bot.tar", archive);
  }
  /// Starts the host after `mounts`, which only it sees.
  void start_host_after(const std::string& mounts) {
    listen_to(std::make_unique<Subprocess>(
        Words{"unshare", "--map-root-user", "--mount", "sh", "-c",
              mounts + " && exec \"$0\" host cup.yaml --port 0", product_program("congkak")},
        RunOptions{.dir = folder().path()}));
  }
};

TEST_F(Checking, ASlowBuildHoldsUpOnlyTheLaterUploadsOfItsOwnTeam) {
  open();
  const Json slow = send(blue, built_by("until [ -e go ]; do sleep 0.05; done"));
  Json last;
  for (int i = 0; i < 4; ++i)
    last = got(blue, "POST /api/submissions?file=bot.py", in_python(std::to_string(i)));
  EXPECT_EQ(upload(red, in_python())["state"], "accepted");
  EXPECT_EQ(sql("SELECT group_concat(state, ' ') FROM upload"),
            "checking queued queued queued queued done");

  const auto erasing = start({"teams", "erase", "Red", "--yes", "--config", "cup.yaml"});
  ASSERT_TRUE(eventually([&] {
    return shell("cd results/arena.db-submissions/.unpacked-* && [ -e build.sh ] && : >go")
               .status == 0;
  }));
  EXPECT_EQ(erasing->wait().status, 0) << erasing->err();
  EXPECT_EQ(verdict(blue, slow)["version"], 1);
  EXPECT_EQ(verdict(blue, last)["version"], 5);
}

TEST_F(Checking, UsesTheLaddersRulesAndTellsNothingOfAStages) {
  open("stages: [{name: final, rules: holes=9}]\n");
  const auto playing_only = [](const std::string& holes) {
    return in_python() + "    if line.startswith('game') and ' holes=" + holes +
           " ' not in line:\n        sys.exit(3)\n";
  };
  const Json accepted = upload(blue, playing_only("4")), refused = upload(red, playing_only("9"));
  EXPECT_EQ(accepted["state"], "accepted");
  EXPECT_EQ(refused["state"], "refused");
  EXPECT_THAT(accepted.dump() + refused.dump(), Not(HasSubstr("holes=9")));
}

TEST_F(Checking, ABotThatABusyBuildKeepsFromTheOnlyCoreIsNotRefused) {
  prepare();
  shell("sed -i 's/move_ms: 60000/move_ms: 60/' cup.yaml");
  listen_to(std::make_unique<Subprocess>(
      Words{"taskset", "-c", std::to_string(sched_getcpu()), product_program("congkak"), "host",
            "cup.yaml", "--port", "0"},
      RunOptions{.dir = folder().path()}));
  send(blue, built_by("for i in 1 2 3; do timeout 20 sh -c 'until [ -e go ]; do :; done' & done; : "
                      ">busy; wait"));
  const std::string in_build = "cd results/arena.db-submissions/.unpacked-1 && ";
  ASSERT_TRUE(eventually([&] { return shell(in_build + "[ -e busy ]").status == 0; }));
  // Each answer takes 40 ms of a core, and so far longer than its time beside that build.
  std::string thinker = "import time\n" + in_python();
  thinker.insert(thinker.find("        print(f"),
                 "        end = time.process_time() + 0.04\n"
                 "        while time.process_time() < end: pass\n");
  const Json checked = upload(red, thinker);
  EXPECT_EQ(checked["state"], "accepted") << checked;
  shell(in_build + ": >go");
  EXPECT_TRUE(eventually([&] { return count_games() > 0; })) << host->err();
}

TEST_F(Checking, ABuildThatOnlyWaitsLetsGamesHaveTheOnlyCore) {
  prepare();
  listen_to(std::make_unique<Subprocess>(
      Words{"taskset", "-c", std::to_string(sched_getcpu()), product_program("congkak"), "host",
            "cup.yaml", "--port", "0"},
      RunOptions{.dir = folder().path()}));
  // It fails if it can wake itself from a suspension.
  const Json slow = send(blue, built_by("kill -CONT $$ && exit 1; "
                                        ": >waits; until [ -e go ]; do sleep 0.05; done"));
  const std::string in_build = "cd results/arena.db-submissions/.unpacked-1 && ";
  ASSERT_TRUE(eventually([&] { return shell(in_build + "[ -e waits ]").status == 0; }))
      << host->err();
  upload(red, in_python());
  await_ladder(red, 1);
  EXPECT_EQ(shell(in_build + ": >go").status, 0);
  EXPECT_EQ(verdict(blue, slow)["state"], "accepted");
}

TEST_F(Checking, TwoTeamsThatSendTheSameSourceAtOnceShareOneBuild) {
  open();
  const std::string archive = built_by("date +%N >made; echo building; sleep 0.5");
  const Json first = send(blue, archive), second = send(red, archive);
  const Json of_blue = verdict(blue, first), of_red = verdict(red, second);
  EXPECT_EQ(of_blue["version"], 1);
  EXPECT_EQ(of_red["version"], 1);
  EXPECT_EQ(sql("SELECT count(*) FROM submissions WHERE log LIKE '%building%'"), "1");
  ok({"verify"});
}

TEST_F(Checking, ABuildThatWouldFillASmallDiskIsRefused) {
  if (shell_with_small_disk("1m", "true").status != 0) SKIP_FOR_LACK_OF("user namespaces");
  prepare("uploads: {max_mb: 1}\n");
  start_host_after(
      "mv results first && mkdir results && mount -t tmpfs -o size=64m tmpfs results && "
      "cp -r first/. results");
  const Json filler = send(blue, built_by("head -c 100000000 /dev/zero >large"));
  const Json honest = send(red, built_by("head -c 1000000 /dev/zero >small"));
  EXPECT_THAT(verdict(blue, filler)["reason"].dump(), HasSubstr("over its limit"));
  EXPECT_EQ(verdict(red, honest)["state"], "accepted");
  EXPECT_THAT(host->err(), HasSubstr("disk space is short"));

  const std::string liar = "head -c 30000000 /dev/zero >large; echo No space left on device; false";
  EXPECT_EQ(verdict(blue, send(blue, built_by(liar)))["state"], "refused");
}

TEST_F(Checking, ABuildThatAlwaysRunsTheMachineOutOfMemoryIsRefusedInTheEnd) {
  if (shell_with_small_disk("1m", "true").status != 0) SKIP_FOR_LACK_OF("user namespaces");
  prepare();
  folder().write("vmstat", "a 1\noom_kill 0\n");
  start_host_after("mount --bind vmstat /proc/vmstat");
  const Json hungry =
      send(blue, built_by(": >asks; until [ -e killed ]; do sleep 0.02; done; false"));
  // The test plays the kernel: it counts a kill, and makes the build fail.
  for (int kills = 1; kills <= 3; ++kills) {
    const std::string kill =
        "cd results/arena.db-submissions/.unpacked-1 && rm asks && "
        "printf 'a 1\\noom_kill " +
        std::to_string(kills) + "\\n' >" + folder() / "vmstat" + " && : >killed";
    ASSERT_TRUE(eventually([&] { return shell(kill).status == 0; })) << kills << host->err();
  }
  EXPECT_THAT(verdict(blue, hungry)["reason"].dump(), HasSubstr("ran out of memory each time"));
  EXPECT_TRUE(eventually([&] { return got(organiser, "GET /api/organiser")["troubles"].empty(); }));
}

}  // namespace
}  // namespace congkak::test
