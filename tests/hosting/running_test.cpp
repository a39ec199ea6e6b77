#include <fstream>
#include <random>
#include <thread>

#include "arena/games/cores.hpp"
#include "tests/hosting/hosted_cup.hpp"
#include "tests/support/places.hpp"
#include "tests/support/skip.hpp"

namespace congkak::test {
namespace {

using Running = HostedCup;

TEST_F(Running, FiftyKillsLoseNoUploadAndDoubleNoGame) {
  prepare("uploads: {per_day: 1000}\n");
  std::mt19937 random(14);
  std::vector<std::pair<std::string, Json>> receipts;
  for (int kill = 0; kill < 50; ++kill) {
    start_host();
    const std::string& token = kill % 2 == 0 ? blue : red;
    const arena::Descriptor socket = client.connect();
    HttpClient::write(socket, request(token, "POST /api/submissions?file=bot.py",
                                      in_python(std::to_string(kill))));
    // By turns during the upload, during its check, and during its games.
    if (kill % 3 > 0) {
      receipts.emplace_back(token, Json::parse(HttpClient::read(socket).body));
      if (kill % 3 == 2) verdict(token, receipts.back().second);
    }
    // On a slow machine, the short wait below may never reach a game.
    if (kill % 15 == 2) {
      const long before = count_games();
      eventually([&] {
        return count_games() > before || got(token, "GET /api/team")["versions"][0]["games"] > 0;
      });
    }
    std::this_thread::sleep_for(
        std::chrono::microseconds(random() % (kill % 3 == 0 ? 5'000 : 250'000)));
    host->signal(SIGKILL);
    host->wait();
    if (const Page page = HttpClient::read(socket); page.status == 202)
      receipts.emplace_back(token, Json::parse(page.body));
  }
  EXPECT_GT(count_games(), 0);
  start_host();
  std::set<std::pair<std::string, Json>> versions;
  for (const auto& [token, receipt] : receipts) {
    const Json done = verdict(token, receipt);
    EXPECT_EQ(done["state"], "accepted") << done;
    versions.emplace(token, done["version"]);
  }
  EXPECT_EQ(versions.size(), receipts.size());
  EXPECT_EQ(sql("SELECT count(*) FROM (SELECT 1 FROM games GROUP BY south, south_version, north, "
                "north_version, "
                "number HAVING count(*) > 1)"),
            "0");
  EXPECT_EQ(sql("SELECT count(*) FROM faults"), "0");
  ok({"verify"});
}

TEST_F(Running, AnEntryThatCannotBeCheckedDoesNotBlockTheQueue) {
  open();
  const Json endless =
      got(blue, "POST /api/submissions?file=bot.py", "import time\ntime.sleep(100)\n");
  for (int tries = 1; tries <= 10; ++tries) {
    ASSERT_TRUE(
        eventually([&] { return sql("SELECT tries FROM upload") == std::to_string(tries); }));
    host->signal(SIGKILL);
    host->wait();
    start_host();
  }
  EXPECT_THAT(verdict(blue, endless)["reason"].dump(), HasSubstr("could not be checked"));
  EXPECT_EQ(upload(red, in_python())["state"], "accepted");
}

TEST_F(Running, AFullDiskRefusesUploadsAndTheSiteRecovers) {
  if (shell_with_small_disk("1m", "true").status != 0) SKIP_FOR_LACK_OF("user namespaces");
  prepare("uploads: {max_mb: 1}\n");
  const std::string script =
      "mv results first && mkdir results && mount -t tmpfs -o size=64m tmpfs results && "
      "cp -r first/. results && exec \"$0\" host cup.yaml --port 0";
  listen_to(std::make_unique<Subprocess>(Words{"unshare", "--map-root-user", "--mount", "sh", "-c",
                                               script, product_program("congkak")},
                                         RunOptions{.dir = folder().path()}));
  upload(blue, in_python());
  await_ladder(blue, 1);

  const std::string filler = "/proc/" + std::to_string(host->pid()) + "/cwd/results/filler";
  std::ofstream(filler) << std::string(std::size_t{64} << 20, 'x');
  const Page refused = ask(red, "POST /api/submissions?file=bot.py", in_python());
  EXPECT_EQ(refused.status, 507);
  EXPECT_THAT(refused.body, HasSubstr("disk is full"));
  EXPECT_EQ(got("", "GET /api/standings").size(), 2U);

  std::filesystem::remove(filler);
  EXPECT_EQ(upload(red, in_python())["state"], "accepted");
  await_ladder(red, 1);
  EXPECT_EQ(got(organiser, "GET /api/organiser")["faults"], Json::array());
}

TEST_F(Running, GamesHaveCoresThatNothingElseUses) {
  if (arena::usable_core_count() < 2) SKIP_FOR_LACK_OF("a second core");
  open();
  const Json checked = upload(blue, in_python("{sorted(__import__('os').sched_getaffinity(0))}"));
  await_ladder(blue, 1);
  const std::string info = sql("SELECT DISTINCT info FROM answers WHERE bot = 'Blue'");
  const std::string site =
      shell("taskset -cp " + std::to_string(host->pid()) + " | sed 's/.*: //; s/[-,].*//'").out;
  EXPECT_THAT(info, HasSubstr("code=["));
  EXPECT_THAT(info, Not(testing::ContainsRegex("\\[" + std::to_string(std::stoi(site)) + "[],]")));
}

TEST_F(Running, TheManualsProxyCarriesAnUploadOverHttpsBelowASubPath) {
  if (shell("command -v curl openssl && test -x /usr/sbin/nginx").status != 0)
    SKIP_FOR_LACK_OF("nginx");
  open();
  // Only its addresses, its path and its certificate are changed.
  const Finished made = shell(
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "
      "/CN=arena.example.org "
      "-keyout privkey.pem -out fullchain.pem && "
      "sed \"s|listen 443|listen unix:$PWD/socket|; "
      "s|/etc/letsencrypt/live/arena.example.org|$PWD|; s|location /|location /cup/|; s|:8080|:" +
      std::to_string(client.port()) + "/|\" " + source_file("configs/hosting/nginx.conf") +
      " > site.conf");
  ASSERT_EQ(made.status, 0) << made.err;
  folder().write(
      "nginx.conf",
      "daemon off; master_process off; pid pid; events {}\nhttp { access_log off; "
      "client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; "
      "scgi_temp_path t; include site.conf; }\n");
  const Subprocess nginx(
      {"/usr/sbin/nginx", "-e", "stderr", "-p", folder().path(), "-c", "nginx.conf"});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder() / "socket"); }))
      << nginx.err();

  const auto curl = [&](const std::string& route, const std::string& options) {
    return shell(
               "curl -sSi --noproxy '*' --unix-socket socket --cacert fullchain.pem -b jar -c "
               "jar " +
               options + " 'https://arena.example.org/cup/api/" + route + "' 2>&1")
        .out;
  };
  EXPECT_THAT(curl("session", "-X POST -H 'Authorization: Bearer " + blue + "'"),
              HasSubstr("; Secure"));
  EXPECT_THAT(contents(folder() / "jar"), HasSubstr("\t/cup/api"));
  folder().write("bot.py", in_python() + std::string(std::size_t{3} << 20, '#'));
  const std::string sending = "--data-binary @bot.py -H 'Origin: https://";
  EXPECT_THAT(curl("submissions?file=bot.py", sending + "elsewhere.example'"), HasSubstr(" 403 "));
  EXPECT_THAT(curl("submissions?file=bot.py", sending + "arena.example.org'"), HasSubstr(" 202 "));
  EXPECT_EQ(verdict(blue, {{"id", 1}})["state"], "accepted");

  // A guesser cannot pass for many by naming other addresses.
  std::string last;
  for (int guess = 0; guess <= 10; ++guess)
    last = curl("teams?name=Green",
                "-d guess -H 'Origin: https://arena.example.org' -H 'X-Forwarded-For: 192.0.2." +
                    std::to_string(guess) + "'");
  EXPECT_THAT(last, HasSubstr(" 429 "));
}

}  // namespace
}  // namespace congkak::test
